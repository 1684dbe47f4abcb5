package dev.bigdiff.base.internal;

/**
 * Packs hexadecimal digits sixteen to a word, eight at a time. The first eight go to the low halves
 * of the word's bytes and the next eight to the high halves: that loses nothing, and needs none of
 * the shuffling that the number's own order would.
 */
public final class Hex {
  public static final int DIGITS_PER_WORD = 16;

  /** For {@link #pack}: take letters in either case, or only in lower case. */
  public static final long EITHER_CASE = Bytes.EACH_BYTE * 0x20;

  public static final long LOWER_CASE = 0;

  private static final long NIBBLES = Bytes.EACH_BYTE * 0x0F;

  private Hex() {}

  public static int words(int digits) {
    return (digits + DIGITS_PER_WORD - 1) / DIGITS_PER_WORD;
  }

  /**
   * Packs {@code digits} bytes, a multiple of 8, into {@code words} from {@code to}.
   *
   * @return whether they were all hexadecimal digits
   */
  public static boolean pack(byte[] text, int from, int digits, long cases, long[] words, int to) {
    long flaws = 0;
    for (int word = 0; word < words(digits); word++) {
      long first = Bytes.getLong(text, from + word * DIGITS_PER_WORD);
      long second = Bytes.getLong(text, from + secondHalf(word, digits));
      words[to + word] = values(first, second);
      flaws |= flaws(first, second, words[to + word], cases);
    }
    return flaws == 0;
  }

  /**
   * Does as {@link #pack} for {@code count} texts that are {@code stride} apart, in loops that are
   * several times as fast as a call for each.
   */
  public static boolean packAll(
      byte[] text, int from, int stride, int count, int digits, long cases, long[] words) {
    int width = words(digits);
    long flaws = 0;
    for (int word = 0; word < width && flaws == 0; word++) {
      int at = from + word * DIGITS_PER_WORD;
      int gap = from + secondHalf(word, digits) - at;
      for (int to = word; to < count * width; to += width, at += stride) {
        long first = Bytes.getLong(text, at);
        long second = Bytes.getLong(text, at + gap);
        long packed = values(first, second);
        words[to] = packed;
        flaws |= flaws(first, second, packed, cases);
      }
    }
    return flaws == 0;
  }

  /** Writes in lower case what was packed, rounded up to whole words. */
  public static void unpack(long word, byte[] text, int at) {
    Bytes.putLong(text, at, spell(word & NIBBLES));
    Bytes.putLong(text, at + Long.BYTES, spell(word >>> 4 & NIBBLES));
  }

  /** A last word of only eight digits holds them twice. */
  private static int secondHalf(int word, int digits) {
    return Math.min(word * DIGITS_PER_WORD + Long.BYTES, digits - Long.BYTES);
  }

  private static long values(long first, long second) {
    long letters = (first >>> 6 & Bytes.EACH_BYTE) | (second >>> 6 & Bytes.EACH_BYTE) << 4;
    return ((first & NIBBLES) | (second & NIBBLES) << 4) + letters * 9;
  }

  /** Zero if spelling the values gives the text back. */
  private static long flaws(long first, long second, long values, long cases) {
    return (spell(values & NIBBLES) ^ (first | (first >>> 1 & cases)))
        | (spell(values >>> 4 & NIBBLES) ^ (second | (second >>> 1 & cases)));
  }

  private static long spell(long values) {
    long letters = (values + Bytes.EACH_BYTE * 6) >>> 4 & Bytes.EACH_BYTE;
    return values + Bytes.EACH_BYTE * '0' + letters * ('a' - '0' - 10);
  }
}
