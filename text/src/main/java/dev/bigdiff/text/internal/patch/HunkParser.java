package dev.bigdiff.text.internal.patch;

import dev.bigdiff.text.internal.lines.Cursor;
import java.util.ArrayList;
import java.util.List;

/** Reads the hunks of one file. */
final class HunkParser {
  private static final int LAST_LINE = 999_999_999;

  private static final String CURE = "; was the patch cut or edited? Make it again";

  private final PatchInput input;
  private final PatchLines.Builder lines = new PatchLines.Builder();
  private final List<PatchHunk> hunks = new ArrayList<>();

  /** How many more lines the right side has than the left, before the next hunk. */
  private long growth;

  /**
   * A side without lines is numbered by the line before it, but java-diff-utils numbers it by the
   * line after. That shows in both sides' numbers being out of step, and in its spelling out ",1".
   */
  private boolean numbersByLineAfter;

  private HunkParser(PatchInput input, boolean dated) {
    this.input = input;
    numbersByLineAfter = !dated;
  }

  /** Files that are {@code dated} in their headers are GNU diff's, whatever their numbers suggest. */
  static List<PatchHunk> parse(PatchInput input, boolean dated) {
    HunkParser parser = new HunkParser(input, dated);
    while (input.peek(0).startsWith("@@")) {
      parser.readHunk();
      parser.skipBlankLinesBeforeHunk();
    }
    if (parser.numbersByLineAfter) {
      parser.hunks.replaceAll(hunk -> new PatchHunk(
          Math.max(0, hunk.leftStart() - (hunk.leftLength() == 0 ? 1 : 0)),
          Math.max(0, hunk.rightStart() - (hunk.rightLength() == 0 ? 1 : 0)),
          hunk.lines()));
    }
    return parser.hunks;
  }

  private void skipBlankLinesBeforeHunk() {
    while (!input.atEnd() && input.peek(0).isEmpty()) {
      input.skip();
    }
  }

  private void readHunk() {
    HunkHeader header = new HunkHeader(input);
    int leftNumber = header.leftNumber;
    int leftLength = header.leftLength;
    int rightNumber = header.rightNumber;
    int rightLength = header.rightLength;
    boolean spelledOut = header.isSpelledOut();

    boolean startsEmpty = leftNumber == 0 && leftLength == 0 && rightNumber == 1;
    // Given no name for the left side, java-diff-utils leaves out its line number too.
    if (spelledOut && leftNumber == 0 && !startsEmpty) {
      leftNumber = (int) Math.max(0, Math.min(LAST_LINE, rightNumber - growth));
    }
    numbersByLineAfter &= spelledOut && (startsEmpty || rightNumber - leftNumber == growth);
    growth += rightLength - leftLength;
    hunks.add(new PatchHunk(
        Math.max(0, leftNumber - Math.min(1, leftLength)),
        Math.max(0, rightNumber - Math.min(1, rightLength)),
        readLines(leftLength, rightLength)));
  }

  private PatchLines readLines(int leftLength, int rightLength) {
    int headerLine = input.position();
    // No program ends a header in CRLF: the whole patch has been given Windows line ends.
    boolean converted = input.line().endsInCrLf();
    input.skip();

    int leftToRead = leftLength;
    int rightToRead = rightLength;
    while (leftToRead > 0 || rightToRead > 0) {
      if (input.atEnd()) {
        throw input.errorAt(headerLine, "the patch ends inside this hunk" + CURE);
      }
      char sign = readLine(converted);
      leftToRead -= sign == PatchLines.ADDED ? 0 : 1;
      rightToRead -= sign == PatchLines.REMOVED ? 0 : 1;
      if (leftToRead < 0 || rightToRead < 0) {
        throw miscounted(headerLine);
      }
    }
    if (atStrayChange()) {
      throw miscounted(headerLine);
    }
    return lines.build();
  }

  /** Passing over such a line as a comment would silently drop a change. */
  private boolean atStrayChange() {
    int ahead = 0;
    while (input.isContext(ahead)) {
      ahead++;
    }
    String next = input.peek(ahead);
    boolean endsMail = next.stripTrailing().equals("--")
        || next.equals("---")
        || (ahead > 0 && next.matches("-{4,}"));
    return next.startsWith("+") || (next.startsWith("-") && !endsMail && !next.startsWith("--- "));
  }

  private RuntimeException miscounted(int headerLine) {
    return input.errorAt(
        headerLine, "this hunk's lines do not match the counts in its header" + CURE);
  }

  /** Returns its sign. */
  private char readLine(boolean converted) {
    Cursor source = input.line();
    byte first = source.bytes[source.from];
    // Editors and mail programs strip the space from an empty line of context.
    boolean bare = source.textEnd() == source.from;
    if (!bare
        && first != PatchLines.CONTEXT
        && first != PatchLines.REMOVED
        && first != PatchLines.ADDED) {
      throw input.error("expected a line of the hunk, starting with ' ', '-' or '+'" + CURE);
    }
    // Context is checked against the target, but half an added line would be written as if whole.
    if (!source.endsInNewline() && !bare && first != PatchLines.CONTEXT) {
      throw input.error("the patch ends inside this line; if it is whole, end it with a newline");
    }
    int from = bare ? source.from : source.from + 1;
    int to = converted ? source.textEnd() : source.endsInNewline() ? source.to - 1 : source.to;
    char sign = bare ? PatchLines.CONTEXT : (char) first;
    lines.add(sign, source.bytes, from, to);
    input.skip();
    if (input.startsWith('\\')) {
      input.skip();
      lines.dropLastNewline();
    }
    return sign;
  }
}
