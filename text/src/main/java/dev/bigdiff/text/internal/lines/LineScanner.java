package dev.bigdiff.text.internal.lines;

import dev.bigdiff.base.internal.Bytes;
import java.util.Arrays;

/** Finds line ends 64 bytes at a time, so that a line costs no mispredicted branch of its own. */
final class LineScanner {
  private static final int BLOCK = 64;
  private static final long NEWLINES = Bytes.EACH_BYTE * '\n';

  /** Multiplying by this gathers the top bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  /** Short calls get compiled sooner than one long loop does. */
  private static final int STEP = 4 << 10;

  private final long size;
  private final Window window;
  private int[] found;
  private int count;

  LineScanner(Content content) {
    size = content.size();
    window = new Window(content);
    found = new int[(int) Math.min(size, Window.LARGEST) / 24 + 2 * BLOCK];
  }

  /** The low 32 bits of each position in {@code [start, end)} at which a line ends. */
  int[] lastBytes(long start, long end) {
    count = 0;
    for (long at = start; at < end; at += Window.LARGEST) {
      window.show(at, Math.min(end, at + Window.LARGEST));
      scanWindow((int) at - window.from);
    }
    if (end == size && window.bytes[window.to - 1] != '\n') {
      found[count++] = (int) (size - 1);
    }
    return Arrays.copyOf(found, count);
  }

  private void scanWindow(int origin) {
    for (int from = window.from, step; from < window.to; from += step) {
      step = Math.min(STEP, window.to - from);
      scan(window.bytes, from, from + step, origin);
    }
  }

  private void scan(byte[] bytes, int from, int to, int origin) {
    int[] ends = found;
    int filled = count;
    int at = from;
    for (; at <= to - BLOCK; at += BLOCK) {
      if (ends.length - filled <= 2 * BLOCK) {
        ends = Arrays.copyOf(ends, 2 * ends.length);
      }
      long newlines = newlines(bytes, at);
      int next = filled + Long.bitCount(newlines);
      // Writing three unasked is cheaper than asking how many there are.
      do {
        ends[filled] = origin + at + Long.numberOfTrailingZeros(newlines);
        newlines &= newlines - 1;
        ends[filled + 1] = origin + at + Long.numberOfTrailingZeros(newlines);
        newlines &= newlines - 1;
        ends[filled + 2] = origin + at + Long.numberOfTrailingZeros(newlines);
        newlines &= newlines - 1;
        filled += 3;
      } while (newlines != 0);
      filled = next;
    }
    for (; at < to; at++) {
      if (bytes[at] == '\n') {
        ends[filled++] = origin + at;
      }
    }
    found = ends;
    count = filled;
  }

  /** Bit n is set where byte {@code at + n} is a newline. */
  private static long newlines(byte[] bytes, int at) {
    long bits = 0;
    for (int word = 0; word < BLOCK; word += Long.BYTES) {
      bits |= (Bytes.equalBytes(Bytes.getLong(bytes, at + word), NEWLINES) * GATHER) >>> 56 << word;
    }
    return bits;
  }
}
