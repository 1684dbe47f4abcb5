package dev.bigdiff.core;

import java.util.Locale;

/** The two sides of a comparison: left is the old or the source, right the new or the target. */
public enum Side {
  LEFT,
  RIGHT;

  /** 0 for left and 1 for right. */
  public int index() {
    return this == LEFT ? 0 : 1;
  }

  public Side other() {
    return this == LEFT ? RIGHT : LEFT;
  }

  /** The name in messages and summaries. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
