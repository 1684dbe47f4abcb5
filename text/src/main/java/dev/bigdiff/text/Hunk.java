package dev.bigdiff.text;

import java.util.List;

/** Nearby deltas with the unchanged lines around them. Ranges are half-open and count from 0. */
public record Hunk(int leftStart, int leftEnd, int rightStart, int rightEnd, List<Delta> deltas) {
  /** The hunk's first line in a unified diff, such as {@code @@ -1,3 +1,4 @@}. */
  public String header() {
    StringBuilder header = new StringBuilder(40).append("@@ -");
    appendRange(header, leftStart, leftEnd - leftStart);
    appendRange(header.append(" +"), rightStart, rightEnd - rightStart);
    return header.append(" @@").toString();
  }

  private static void appendRange(StringBuilder header, int start, int length) {
    header.append(length == 0 ? start : start + 1);
    if (length != 1) {
      header.append(',').append(length);
    }
  }
}
