package dev.bigdiff.text.internal.lines;

import dev.bigdiff.base.internal.Bytes;
import java.util.Arrays;

/** Finds line ends 64 bytes at a time, so that a line costs no mispredicted branch of its own. */
final class LineScanner {
  private static final int BLOCK = 64;
  private static final long NEWLINES = Bytes.EACH_BYTE * '\n';

  private final long size;
  final Window window;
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
      scan(window.bytes, window.from, window.to, (int) at - window.from);
    }
    if (end == size && window.bytes[window.to - 1] != '\n') {
      found[count++] = (int) (size - 1);
    }
    return Arrays.copyOf(found, count);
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
    long bits = inWord(bytes, at, 0)
        | inWord(bytes, at, 1)
        | inWord(bytes, at, 2)
        | inWord(bytes, at, 3)
        | inWord(bytes, at, 4)
        | inWord(bytes, at, 5)
        | inWord(bytes, at, 6)
        | inWord(bytes, at, 7);
    // The bits are a square of 8 by 8 with a column for each word. Three swaps turn it into rows.
    bits = swap(bits, 0x00AA00AA00AA00AAL, 7);
    bits = swap(bits, 0x0000CCCC0000CCCCL, 14);
    return swap(bits, 0x00000000F0F0F0F0L, 28);
  }

  private static long inWord(byte[] bytes, int at, int word) {
    return Bytes.equalBytes(Bytes.getLong(bytes, at + word * Long.BYTES), NEWLINES) >>> (7 - word);
  }

  /** Exchanges the bits under the mask with those {@code distance} above them. */
  private static long swap(long bits, long mask, int distance) {
    long differing = (bits ^ (bits >>> distance)) & mask;
    return bits ^ differing ^ (differing << distance);
  }
}
