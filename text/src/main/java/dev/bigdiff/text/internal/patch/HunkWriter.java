package dev.bigdiff.text.internal.patch;

import dev.bigdiff.text.Delta;
import dev.bigdiff.text.Hunk;
import dev.bigdiff.text.internal.lines.Cursor;
import dev.bigdiff.text.internal.lines.Lines;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes hunks in the unified format. Lines go out as the bytes that came in. */
public final class HunkWriter {
  private static final int LARGEST_BUFFER = 64 << 10;
  private static final byte[] NO_NEWLINE =
      "\n\\ No newline at end of file\n".getBytes(StandardCharsets.US_ASCII);

  private final Lines leftLines;
  private final Lines rightLines;
  private final Cursor left;
  private final Cursor right;
  private final OutputStream out;
  private final byte[] buffer;
  private int filled;

  private HunkWriter(Lines leftLines, Lines rightLines, OutputStream out, int bufferSize) {
    this.leftLines = leftLines;
    this.rightLines = rightLines;
    left = leftLines.cursor();
    right = rightLines.cursor();
    this.out = out;
    buffer = new byte[bufferSize];
  }

  public static void write(Lines left, Lines right, List<Hunk> hunks, OutputStream out)
      throws IOException {
    long lines = 0;
    for (Hunk hunk : hunks) {
      lines += hunk.leftEnd() - hunk.leftStart() + hunk.rightEnd() - hunk.rightStart();
    }
    HunkWriter writer =
        new HunkWriter(left, right, out, (int) Math.min(LARGEST_BUFFER, 32 * lines + 256));
    int growth = 0;
    for (Hunk hunk : hunks) {
      writer.write(hunk, header(writer.doubles(hunk) ? atEnd(hunk) : hunk, growth));
      growth += hunk.rightEnd() - hunk.rightStart() - (hunk.leftEnd() - hunk.leftStart());
    }
    writer.flush();
  }

  /**
   * An insertion without context is placed by its numbers alone. They must be in step with the hunks
   * before it, even where ignored blank lines have shifted the right side.
   */
  private static String header(Hunk hunk, int growth) {
    if (hunk.leftEnd() > hunk.leftStart()) {
      return hunk.header();
    }
    int start = hunk.leftStart() + growth;
    int end = start + hunk.rightEnd() - hunk.rightStart();
    return new Hunk(hunk.leftStart(), hunk.leftEnd(), start, end, hunk.deltas()).header();
  }

  /** Whether a hunk puts a copy of all of left above it, and would pass for a patch applied twice. */
  private boolean doubles(Hunk hunk) {
    int count = leftLines.count();
    long size = leftLines.start(count);
    return hunk.leftEnd() == 0
        && count > 0
        && hunk.rightEnd() == count
        && rightLines.count() == 2 * count
        && rightLines.start(count) == size
        && left.sameBytes(0, right, 0, size);
  }

  private static Hunk atEnd(Hunk hunk) {
    int count = hunk.rightEnd();
    return new Hunk(count, count, count, 2 * count, hunk.deltas());
  }

  private void write(Hunk hunk, String numbers) throws IOException {
    byte[] header = numbers.getBytes(StandardCharsets.US_ASCII);
    put(header, 0, header.length);
    put('\n');
    left.prepare(leftLines.start(hunk.leftStart()), leftLines.start(hunk.leftEnd()));
    int next = hunk.leftStart();
    for (Delta delta : hunk.deltas()) {
      putLines(' ', left, next, delta.leftStart());
      putLines('-', left, delta.leftStart(), delta.leftEnd());
      right.prepare(rightLines.start(delta.rightStart()), rightLines.start(delta.rightEnd()));
      putLines('+', right, delta.rightStart(), delta.rightEnd());
      next = delta.leftEnd();
    }
    putLines(' ', left, next, hunk.leftEnd());
  }

  private void putLines(char sign, Cursor lines, int start, int end) throws IOException {
    for (int line = start; line < end; line++) {
      lines.at(line);
      put(sign);
      put(lines.bytes, lines.from, lines.to - lines.from);
      if (!lines.endsInNewline()) {
        put(NO_NEWLINE, 0, NO_NEWLINE.length);
      }
    }
  }

  private void put(char ascii) throws IOException {
    if (filled == buffer.length) {
      flush();
    }
    buffer[filled++] = (byte) ascii;
  }

  private void put(byte[] bytes, int from, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (filled == buffer.length) {
        flush();
      }
      int step = Math.min(length - done, buffer.length - filled);
      System.arraycopy(bytes, from + done, buffer, filled, step);
      filled += step;
      done += step;
    }
  }

  private void flush() throws IOException {
    out.write(buffer, 0, filled);
    filled = 0;
  }
}
