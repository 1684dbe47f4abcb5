package dev.bigdiff.text.internal.patch;

/**
 * The numbers in a line like {@code @@ -1,3 +1,4 @@}. It is read by hand, since a pattern slows a large patch
 * by the time that it takes to compile.
 */
final class HunkHeader {
  private static final int MOST_DIGITS = 9;

  final int leftNumber;
  final int leftLength;
  final int rightNumber;
  final int rightLength;

  private final PatchInput input;
  private final String line;
  private int at;
  private boolean spelledOut = true;

  /** Reads the line at which the input stands. */
  HunkHeader(PatchInput input) {
    this.input = input;
    line = input.peek(0);
    leftNumber = numberAfter("@@ -");
    leftLength = length();
    rightNumber = numberAfter(" +");
    rightLength = length();
    require(line.startsWith(" @@", at) || line.startsWith("@@", at));
  }

  /** Whether both lengths are given, though 1 may be left out. */
  boolean isSpelledOut() {
    return spelledOut;
  }

  private int length() {
    boolean given = line.startsWith(",", at);
    spelledOut &= given;
    return given ? numberAfter(",") : 1;
  }

  private int numberAfter(String lead) {
    require(line.startsWith(lead, at));
    int start = at + lead.length();
    int number = 0;
    for (at = start; at < line.length() && line.charAt(at) >= '0' && line.charAt(at) <= '9'; at++) {
      number = 10 * number + line.charAt(at) - '0';
    }
    require(at > start && at - start <= MOST_DIGITS);
    return number;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw input.error("expected a hunk header like '@@ -1,3 +1,4 @@'");
    }
  }
}
