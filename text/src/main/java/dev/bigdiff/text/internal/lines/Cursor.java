package dev.bigdiff.text.internal.lines;

import dev.bigdiff.base.LosslessText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A {@link Window} that shows one line at a time, with its line end. */
public final class Cursor extends Window {
  private static final int TAB_STOP = 8;
  private static final int DEEPEST_INDENT = 200;

  /** The indent of a line that holds only white space. */
  public static final int BLANK = -1;

  private final Lines lines;

  Cursor(Lines lines) {
    super(lines.content());
    this.lines = lines;
  }

  public Cursor at(int line) {
    long start = lines.start(line);
    show(start, start + lines.length(line));
    return this;
  }

  /** Whether {@code count} lines from {@code line} are, byte for byte, those of the other. */
  public boolean sameLines(int line, Cursor other, int otherLine, int count) {
    long start = lines.start(line);
    long otherStart = other.lines.start(otherLine);
    long length = lines.start(line + count) - start;
    return length == other.lines.start(otherLine + count) - otherStart
        && sameBytes(start, other, otherStart, length);
  }

  /**
   * Shows a line of each side, and counts the identical lines from there on, up to {@code most} and as
   * far as both sides are loaded.
   */
  int commonLinesInView(int line, Cursor other, int otherLine, int most) {
    at(line);
    other.at(otherLine);
    long wanted = lines.start(line + most) - lines.start(line);
    int length = (int) Math.min(wanted, Math.min(loadedFromHere(), other.loadedFromHere()));
    int mismatch =
        Arrays.mismatch(bytes, from, from + length, other.bytes, other.from, other.from + length);
    int count = lines.countWithin(line, most, mismatch < 0 ? length : mismatch);
    // A last line without a newline is only the start of a line that goes on.
    boolean cutShort =
        count > 0 && lines.length(line + count - 1) != other.lines.length(otherLine + count - 1);
    return cutShort ? count - 1 : count;
  }

  /** Whether the line can be shown without a jump in the file. */
  public boolean isInView(int line) {
    return reaches(lines.start(line));
  }

  public void copyLines(int start, int end, OutputStream out) throws IOException {
    copyBytes(lines.start(start), lines.start(end), out);
  }

  public boolean showsSameAs(Cursor other) {
    return Arrays.equals(bytes, from, to, other.bytes, other.from, other.to);
  }

  public boolean endsInNewline() {
    return bytes[to - 1] == '\n';
  }

  public boolean endsInCrLf() {
    return to - textEnd() == 2;
  }

  /** Where the line's LF or CRLF starts. */
  public int textEnd() {
    return textEnd(bytes, from, to);
  }

  public static int textEnd(byte[] bytes, int from, int to) {
    if (to == from || bytes[to - 1] != '\n') {
      return to;
    }
    return to - from > 1 && bytes[to - 2] == '\r' ? to - 2 : to - 1;
  }

  /** The line without its line end. */
  public String text(Charset charset) {
    int length = textEnd() - from;
    return charset.equals(StandardCharsets.UTF_8)
        ? LosslessText.decode(bytes, from, length)
        : new String(bytes, from, length, charset);
  }

  /** The column of the first character that is not white space, or {@link #BLANK}. */
  public int indent() {
    int column = 0;
    for (int at = from; at < to && column < DEEPEST_INDENT; at++) {
      if (!LineRule.isSpace(bytes[at])) {
        return column;
      }
      column += bytes[at] == '\t' ? TAB_STOP - column % TAB_STOP : bytes[at] == ' ' ? 1 : 0;
    }
    return column < DEEPEST_INDENT ? BLANK : DEEPEST_INDENT;
  }
}
