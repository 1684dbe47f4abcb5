package dev.bigdiff.core.internal.spill;

/** A stretch of a shared array. Records fill it from {@code start} to {@code end}. */
final class Page {
  final byte[] array;
  final int start;
  int end;

  Page(byte[] array, int start) {
    this.array = array;
    this.start = start;
  }
}
