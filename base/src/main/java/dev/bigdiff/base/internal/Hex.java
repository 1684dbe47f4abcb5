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
   * Packs {@code digits} bytes, a multiple of 8 from 32 up, into {@code words} from {@code to}.
   *
   * @return whether they were all hexadecimal digits
   */
  public static boolean pack(byte[] text, int from, int digits, long cases, long[] words, int to) {
    long flaws = packWord(text, from, cases, words, to)
        | packWord(text, from + DIGITS_PER_WORD, cases, words, to + 1);
    return (digits == 2 * DIGITS_PER_WORD
            ? flaws
            : flaws | packRest(text, from, digits, cases, words, to))
        == 0;
  }

  /** Writes in lower case what was packed, rounded up to whole words. */
  public static void unpack(long word, byte[] text, int at) {
    Bytes.putLong(text, at, spell(word & NIBBLES));
    Bytes.putLong(text, at + Long.BYTES, spell(word >>> 4 & NIBBLES));
  }

  private static long packRest(
      byte[] text, int from, int digits, long cases, long[] words, int to) {
    long flaws = 0;
    int word = 2;
    for (; word < digits / DIGITS_PER_WORD; word++) {
      flaws |= packWord(text, from + word * DIGITS_PER_WORD, cases, words, to + word);
    }
    if (digits % DIGITS_PER_WORD != 0) {
      long last = Bytes.getLong(text, from + word * DIGITS_PER_WORD);
      words[to + word] = values(last);
      flaws |= flaws(last, values(last), cases);
    }
    return flaws;
  }

  private static long packWord(byte[] text, int from, long cases, long[] words, int to) {
    long first = Bytes.getLong(text, from);
    long second = Bytes.getLong(text, from + Long.BYTES);
    long low = values(first);
    long high = values(second);
    words[to] = low | high << 4;
    return flaws(first, low, cases) | flaws(second, high, cases);
  }

  private static long values(long text) {
    return (text & NIBBLES) + (text >>> 6 & Bytes.EACH_BYTE) * 9;
  }

  /** Zero if spelling the values gives the text back. */
  private static long flaws(long text, long values, long cases) {
    return (spell(values) ^ (text | (text >>> 1 & cases))) | (values & ~NIBBLES);
  }

  private static long spell(long values) {
    long letters = (values + Bytes.EACH_BYTE * 6) >>> 4 & Bytes.EACH_BYTE;
    return values + Bytes.EACH_BYTE * '0' + letters * ('a' - '0' - 10);
  }
}
