package dev.bigdiff.bench.data;

import dev.bigdiff.base.internal.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** UTF-8 text built in a reused array, with no object made along the way. */
public final class TextBuffer {
  /** Large enough to make writes cheap, small enough to stay in the processor's cache. */
  private static final int FULL = 128 << 10;

  private byte[] bytes = new byte[256];
  private int length;

  /** The array that holds the text, until more is added. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  public TextBuffer add(char ascii) {
    int at = extend(1);
    bytes[at] = (byte) ascii;
    return this;
  }

  public TextBuffer add(byte[] text) {
    return add(text, 0, text.length);
  }

  public TextBuffer add(byte[] text, int from, int to) {
    int at = extend(to - from);
    System.arraycopy(text, from, bytes, at, to - from);
    return this;
  }

  /** Adds a number that is not negative. */
  public TextBuffer number(long value) {
    int digits = 1;
    for (long limit = 10; value >= limit && digits < 19; limit *= 10) {
      digits++;
    }
    return digits(value, digits);
  }

  /** Adds the last {@code count} decimal digits, with leading zeros. */
  public TextBuffer digits(long value, int count) {
    int start = extend(count);
    long rest = value;
    for (int at = length - 1; at >= start; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    return this;
  }

  /** Adds the last {@code count} hexadecimal digits, at most eight. */
  public TextBuffer hex(long value, int count) {
    long spread = (value << (32 - 4 * count)) & 0xFFFFFFFFL;
    spread = (spread | spread << 16) & 0x0000FFFF0000FFFFL;
    spread = (spread | spread << 8) & 0x00FF00FF00FF00FFL;
    spread = (spread | spread << 4) & 0x0F0F0F0F0F0F0F0FL;
    long letters = ((spread + 6 * Bytes.EACH_BYTE) >>> 4) & Bytes.EACH_BYTE;
    long ascii = spread + '0' * Bytes.EACH_BYTE + ('a' - '0' - 10) * letters;
    int at = extend(Long.BYTES);
    Bytes.putLong(bytes, at, Long.reverseBytes(ascii));
    length = at + count;
    return this;
  }

  public void drainIfFull(OutputStream out) throws IOException {
    if (length >= FULL) {
      drain(out);
    }
  }

  public void drain(OutputStream out) throws IOException {
    out.write(bytes, 0, length);
    clear();
  }

  /** Makes room at the end, perhaps in a new array, and returns where the room starts. */
  private int extend(int count) {
    int start = length;
    length += count;
    if (length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    return start;
  }
}
