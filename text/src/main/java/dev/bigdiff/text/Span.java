package dev.bigdiff.text;

/** A piece of a line, as written: nothing in it is escaped. */
public record Span(Kind kind, String text) {
  /** Which sides have the piece. */
  public enum Kind {
    SAME,
    REMOVED,
    ADDED
  }
}
