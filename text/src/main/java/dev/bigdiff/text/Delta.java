package dev.bigdiff.text;

/**
 * One change: the left elements in {@code [leftStart, leftEnd)} give way to the right ones in {@code
 * [rightStart, rightEnd)}. Positions count from 0.
 */
public record Delta(int leftStart, int leftEnd, int rightStart, int rightEnd) {
  /** Which sides have elements. */
  public enum Kind {
    INSERT,
    DELETE,
    CHANGE
  }

  public Kind kind() {
    return leftStart == leftEnd ? Kind.INSERT : rightStart == rightEnd ? Kind.DELETE : Kind.CHANGE;
  }

  public int leftLength() {
    return leftEnd - leftStart;
  }

  public int rightLength() {
    return rightEnd - rightStart;
  }
}
