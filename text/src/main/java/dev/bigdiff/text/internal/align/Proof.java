package dev.bigdiff.text.internal.align;

import dev.bigdiff.text.Delta;
import dev.bigdiff.text.internal.lines.Cursor;
import dev.bigdiff.text.internal.lines.LineRule;
import java.util.List;

/** Checks on the bytes those paired lines that so far are equal only by their hashes. */
final class Proof {
  private final Cursor left;
  private final Cursor right;
  private final LineRule rule;
  private final LineIds known;

  private Proof(TextPair texts, LineIds known) {
    left = texts.left().cursor();
    right = texts.right().cursor();
    rule = texts.newRule();
    this.known = known;
  }

  static boolean holds(TextPair texts, Region middle, LineIds known, List<Delta> deltas) {
    Proof proof = new Proof(texts, known);
    // Where a delta slid out of the middle, the lines that it passed were paired anew.
    int next = middle.rightStart();
    int shift = 0;
    for (Delta delta : deltas) {
      if (!proof.holds(next, delta.rightStart(), shift)) {
        return false;
      }
      next = delta.rightEnd();
      shift = delta.rightEnd() - delta.leftEnd();
    }
    return proof.holds(next, middle.rightEnd(), shift);
  }

  private boolean holds(int rightStart, int rightEnd, int shift) {
    for (int line = known.nextUnproved(rightStart, rightEnd, shift);
        line < rightEnd;
        line = known.nextUnproved(line + 1, rightEnd, shift)) {
      if (!rule.equal(left.at(line - shift), right.at(line))) {
        return false;
      }
    }
    return true;
  }
}
