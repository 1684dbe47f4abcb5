package dev.bigdiff.text.internal.lines;

import dev.bigdiff.text.Ignore;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;

/**
 * When two lines are equal. A line is rewritten without what is ignored, and both its hash and its
 * equality come from that one form. An instance has buffers, and so belongs to one thread.
 */
public final class LineRule {
  private final boolean foldsCase;
  private final boolean dropsSpace;
  private final boolean squeezesSpace;
  private final boolean trimsEnd;
  private final boolean dropsCr;
  private final boolean exact;

  /** For each byte, the one to compare, and above it a bit if it is white space that may be dropped. */
  private final char[] byteForms;

  private byte[] form = {};
  private byte[] otherForm = {};

  public LineRule(Set<Ignore> ignored) {
    foldsCase = ignored.contains(Ignore.CASE);
    dropsSpace = ignored.contains(Ignore.ALL_SPACE);
    squeezesSpace = ignored.contains(Ignore.SPACE_CHANGE);
    trimsEnd = dropsSpace || squeezesSpace || ignored.contains(Ignore.TRAILING_SPACE);
    dropsCr = ignored.contains(Ignore.TRAILING_CR);
    exact = !(foldsCase || trimsEnd || dropsCr);
    byteForms = new char[exact ? 0 : 1 << Byte.SIZE];
    for (int value = 0; value < byteForms.length; value++) {
      boolean space = (dropsSpace || squeezesSpace) && isSpace((byte) value);
      boolean capital = foldsCase && value >= 'A' && value <= 'Z';
      byteForms[value] =
          (char) (space ? (1 << Byte.SIZE) | ' ' : capital ? value + 'a' - 'A' : value);
    }
  }

  public long hash(LineHash hasher, Cursor line) {
    if (exact) {
      return hasher.of(line.bytes, line.from, line.to);
    }
    int length = rewrite(line);
    return hasher.of(form, 0, length);
  }

  public boolean equal(Cursor one, Cursor other) {
    if (Arrays.equals(one.bytes, one.from, one.to, other.bytes, other.from, other.to)) {
      return true;
    }
    if (exact) {
      return false;
    }
    int otherLength = rewrite(other);
    byte[] spare = otherForm;
    otherForm = form;
    form = spare;
    int length = rewrite(one);
    return Arrays.equals(form, 0, length, otherForm, 0, otherLength);
  }

  /** Counts some of the equal lines from these on, up to {@code most}: none only if these differ. */
  public int countEqual(Cursor one, int line, Cursor other, int otherLine, int most) {
    int identical = one.commonLinesInView(line, other, otherLine, most);
    return identical == 0 && equal(one, other) ? 1 : identical;
  }

  /** Whether nothing but a line end is left of the line. */
  public boolean isBlank(Cursor line) {
    return (trimsEnd ? trimmedEnd(line.bytes, line.from, line.to) : line.textEnd()) == line.from;
  }

  /** Whether two lines with the same text but these ends would differ. */
  public boolean endsDiffer(Cursor one, Cursor other) {
    return !trimsEnd
        && (one.endsInNewline() != other.endsInNewline()
            || (!dropsCr && one.endsInCrLf() != other.endsInCrLf()));
  }

  static boolean isSpace(byte value) {
    return value == ' ' || (value >= '\t' && value <= '\r');
  }

  /** Where the white space at the end of a line starts. */
  public static int trimmedEnd(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isSpace(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  /** Writes the line's form to {@link #form}, and returns its length. */
  private int rewrite(Cursor line) {
    byte[] bytes = line.bytes;
    int end =
        trimsEnd ? trimmedEnd(line.bytes, line.from, line.to) : dropsCr ? line.textEnd() : line.to;
    if (form.length <= end - line.from) {
      form = new byte[end - line.from + 256];
    }
    byte[] out = form;
    int length = 0;
    int seenBits = 0;
    if (dropsSpace || squeezesSpace || foldsCase) {
      int dropsNext = dropsSpace ? 1 : 0;
      int alwaysDrops = dropsNext;
      for (int at = line.from; at < end; at++) {
        // A table, since a branch on each byte would often be mispredicted.
        int entry = byteForms[bytes[at] & 0xFF];
        int space = entry >>> Byte.SIZE;
        seenBits |= bytes[at];
        out[length] = (byte) entry;
        length += 1 - (space & dropsNext);
        dropsNext = space | alwaysDrops;
      }
    } else {
      length = end - line.from;
      System.arraycopy(bytes, line.from, out, 0, length);
    }
    if (dropsCr && !trimsEnd && line.endsInNewline()) {
      out[length++] = '\n';
    }
    return foldsCase && seenBits < 0 ? foldBeyondAscii(length) : length;
  }

  /** Bytes that are not UTF-8 stay as they are: decoding would merge them into one character. */
  private int foldBeyondAscii(int length) {
    String text = new String(form, 0, length, StandardCharsets.UTF_8);
    if (text.indexOf('\uFFFD') >= 0) {
      return length;
    }
    form = foldCase(text).getBytes(StandardCharsets.UTF_8);
    return form.length;
  }

  public static String foldCase(String text) {
    StringBuilder folded = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int letter = text.codePointAt(at);
      folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(letter)));
      at += Character.charCount(letter);
    }
    return folded.toString();
  }
}
