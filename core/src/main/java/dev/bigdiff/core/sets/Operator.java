package dev.bigdiff.core.sets;

import java.util.Locale;

/** What is made of the lists. A is the first, and B stands for the others. */
public enum Operator {
  /** A's lines whose id is in no B. */
  SUBTRACT,
  /** A's lines whose id is in B. */
  INTERSECT,
  /** The first line of each id. */
  UNION,
  /** The first line of each id that is in A or in B but not in both. */
  XOR,
  /** The first line of each id, as {@link #UNION}, but of any number of lists. */
  UNIQUE,
  /** Every line, in a random order. */
  SHUFFLE;

  /** Whether B only decides which of A's lines come out. */
  public boolean filters() {
    return this == SUBTRACT || this == INTERSECT;
  }

  /** The name in commands and messages. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
