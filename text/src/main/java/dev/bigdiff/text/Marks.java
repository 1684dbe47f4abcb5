package dev.bigdiff.text;

/** The unit of what is marked inside a pair of changed lines. */
public enum Marks {
  WORDS,
  CHARACTERS,
  /** Each changed line is one span. */
  LINES
}
