package dev.bigdiff.text.internal.align;

/** A half-open stretch of each side that is yet to be aligned. */
record Region(int leftStart, int leftEnd, int rightStart, int rightEnd) {
  int leftLength() {
    return leftEnd - leftStart;
  }

  int rightLength() {
    return rightEnd - rightStart;
  }

  long size() {
    return (long) leftLength() + rightLength();
  }

  /** Whether a side is empty, which leaves nothing to decide. */
  boolean isSettled() {
    return leftStart == leftEnd || rightStart == rightEnd;
  }

  /** This region without the elements that both sides start with and end with. */
  Region trimmed(Equality equality) {
    int shorter = Math.min(leftLength(), rightLength());
    int head = 0;
    while (head < shorter && equality.test(leftStart + head, rightStart + head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter && equality.test(leftEnd - 1 - tail, rightEnd - 1 - tail)) {
      tail++;
    }
    return new Region(leftStart + head, leftEnd - tail, rightStart + head, rightEnd - tail);
  }
}
