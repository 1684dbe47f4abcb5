package dev.bigdiff.text.internal.patch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A parsed hunk. Its starts count from 0: they are the number of lines before it on each side. */
record PatchHunk(int leftStart, int rightStart, List<PatchLine> lines) {
  PatchHunk reversed() {
    return new PatchHunk(
        rightStart, leftStart, lines.stream().map(PatchLine::reversed).toList());
  }

  boolean isLike(PatchHunk other) {
    boolean alike = leftStart == other.leftStart && lines.size() == other.lines.size();
    for (int i = 0; alike && i < lines.size(); i++) {
      PatchLine line = other.lines.get(i);
      alike = lines.get(i).sign == line.sign && Arrays.equals(lines.get(i).bytes, line.bytes);
    }
    return alike;
  }

  /** The lines that the target must have. */
  List<PatchLine> expected() {
    List<PatchLine> expected = new ArrayList<>(lines.size());
    for (PatchLine line : lines) {
      if (line.sign != PatchLine.ADDED) {
        expected.add(line);
      }
    }
    return expected;
  }

  int count(char sign) {
    int count = 0;
    for (PatchLine line : lines) {
      count += line.sign == sign ? 1 : 0;
    }
    return count;
  }

  int leftLength() {
    return lines.size() - count(PatchLine.ADDED);
  }

  int rightLength() {
    return lines.size() - count(PatchLine.REMOVED);
  }

  int contextAbove() {
    int count = 0;
    while (count < lines.size() && lines.get(count).sign == PatchLine.CONTEXT) {
      count++;
    }
    return count;
  }

  int contextBelow() {
    int count = 0;
    while (count < lines.size() && lines.get(lines.size() - 1 - count).sign == PatchLine.CONTEXT) {
      count++;
    }
    return count;
  }

  /** Whether the hunk says that a line lacks its newline. */
  boolean marksMissingNewline() {
    for (PatchLine line : lines) {
      if (!line.endsInNewline()) {
        return true;
      }
    }
    return false;
  }

  /** Whether all that this hunk does is to turn LF into CRLF, or back. */
  boolean convertsLineEnds() {
    List<PatchLine> before = expected();
    List<PatchLine> after = reversed().expected();
    if (before.size() != after.size() || marksMissingNewline()) {
      return false;
    }
    boolean converts = false;
    for (int i = 0; i < before.size(); i++) {
      if (!before.get(i).text().equals(after.get(i).text())) {
        return false;
      }
      converts |= before.get(i).bytes.length != after.get(i).bytes.length;
    }
    return converts;
  }

  /** This hunk without up to {@code fuzz} lines of context at each end. */
  PatchHunk fuzzed(int fuzz) {
    int above = Math.min(fuzz, contextAbove());
    int end = Math.max(above, lines.size() - Math.min(fuzz, contextBelow()));
    return new PatchHunk(leftStart + above, rightStart + above, lines.subList(above, end));
  }

  /** Each run of removed and added lines, as a hunk without context. */
  List<PatchHunk> changes() {
    List<PatchHunk> changes = new ArrayList<>();
    int left = leftStart;
    int right = rightStart;
    for (int at = 0; at < lines.size(); ) {
      int end = at;
      while (end < lines.size() && lines.get(end).sign != PatchLine.CONTEXT) {
        end++;
      }
      if (end > at) {
        PatchHunk change = new PatchHunk(left, right, lines.subList(at, end));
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
