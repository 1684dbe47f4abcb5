package dev.bigdiff.text;

/** A block of lines that one delta removes and another adds. Positions count from 0. */
public record Move(int leftStart, int rightStart, int length) {}
