package dev.bigdiff.text.internal.align;

import dev.bigdiff.text.Delta;
import dev.bigdiff.text.internal.lines.Cursor;
import dev.bigdiff.text.internal.lines.LineRule;
import java.util.List;

/** Checks on the bytes that the lines between deltas are equal, as their hashes suggested. */
record Proof(Cursor left, Cursor right, LineRule rule, List<Delta> deltas) {
  /** Checks the left lines in {@code [from, to)}. */
  boolean holds(int from, int to) {
    for (int next = firstDeltaAfter(from); ; next++) {
      int gapStart = next == 0 ? 0 : deltas.get(next - 1).leftEnd();
      int shift = next == 0 ? 0 : deltas.get(next - 1).rightEnd() - gapStart;
      int start = Math.max(from, gapStart);
      int end = next == deltas.size() ? to : Math.min(to, deltas.get(next).leftStart());
      if (start < end && !equal(start, end, shift)) {
        return false;
      }
      if (end == to) {
        return true;
      }
    }
  }

  private int firstDeltaAfter(int line) {
    int low = 0;
    int high = deltas.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (deltas.get(middle).leftStart() > line) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private boolean equal(int start, int end, int shift) {
    if (left.sameLines(start, right, start + shift, end - start)) {
      return true;
    }
    for (int line = start; line < end; line++) {
      if (!rule.equal(left.at(line), right.at(line + shift))) {
        return false;
      }
    }
    return true;
  }
}
