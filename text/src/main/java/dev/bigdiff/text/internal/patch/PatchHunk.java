package dev.bigdiff.text.internal.patch;

import java.util.ArrayList;
import java.util.List;

/** A parsed hunk. Its starts count from 0: they are the number of lines before it on each side. */
record PatchHunk(int leftStart, int rightStart, PatchLines lines) {
  PatchHunk reversed() {
    return new PatchHunk(rightStart, leftStart, lines.reversed());
  }

  boolean isLike(PatchHunk other) {
    return leftStart == other.leftStart && lines.isLike(other.lines);
  }

  /** The lines that the target must have. */
  PatchLines expected() {
    return lines.without(PatchLines.ADDED);
  }

  int leftLength() {
    return lines.size() - lines.count(PatchLines.ADDED);
  }

  int rightLength() {
    return lines.size() - lines.count(PatchLines.REMOVED);
  }

  int contextAbove() {
    return lines.leading(PatchLines.CONTEXT);
  }

  int contextBelow() {
    int count = 0;
    while (count < lines.size() && lines.sign(lines.size() - 1 - count) == PatchLines.CONTEXT) {
      count++;
    }
    return count;
  }

  /** Whether the hunk says that a line lacks its newline. */
  boolean marksMissingNewline() {
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.endsInNewline(i)) {
        return true;
      }
    }
    return false;
  }

  /** Whether all that this hunk does is to turn LF into CRLF, or back. */
  boolean convertsLineEnds() {
    PatchLines before = expected();
    PatchLines after = lines.without(PatchLines.REMOVED);
    if (before.size() != after.size() || marksMissingNewline()) {
      return false;
    }
    boolean converts = false;
    for (int i = 0; i < before.size(); i++) {
      if (!before.text(i).equals(after.text(i))) {
        return false;
      }
      converts |= before.end(i) - before.start(i) != after.end(i) - after.start(i);
    }
    return converts;
  }

  /** This hunk without up to {@code fuzz} lines of context at each end. */
  PatchHunk fuzzed(int fuzz) {
    int above = Math.min(fuzz, contextAbove());
    int end = Math.max(above, lines.size() - Math.min(fuzz, contextBelow()));
    return new PatchHunk(leftStart + above, rightStart + above, lines.slice(above, end));
  }

  /** Each run of removed and added lines, as a hunk without context. */
  List<PatchHunk> changes() {
    List<PatchHunk> changes = new ArrayList<>();
    int left = leftStart;
    int right = rightStart;
    for (int at = 0; at < lines.size(); ) {
      int end = at;
      while (end < lines.size() && lines.sign(end) != PatchLines.CONTEXT) {
        end++;
      }
      if (end > at) {
        PatchHunk change = new PatchHunk(left, right, lines.slice(at, end));
        changes.add(change);
        left += change.leftLength();
        right += change.rightLength();
      }
      left++;
      right++;
      at = end + 1;
    }
    return changes;
  }
}
