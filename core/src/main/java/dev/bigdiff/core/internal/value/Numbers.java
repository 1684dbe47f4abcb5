package dev.bigdiff.core.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.base.internal.Digits;

/**
 * Decimal text to canonical bytes, which sort as the numbers do: a tag, then for a number other
 * than zero a two-byte exponent and its significant digits, each plus one in a half-byte, ended by
 * a zero half-byte. A negative number has all but the tag inverted.
 */
final class Numbers {
  private static final int EXPONENT_BIAS = 0x8000;

  private static final int WORD_DIGITS = 15;

  private Numbers() {}

  /** Appends the number in {@code [from, to)}, or nothing and false if it is not one. */
  static boolean append(byte[] text, int from, int to, ByteBuilder out) {
    return (to - from <= WORD_DIGITS && appendShort(text, from, to, out))
        || appendAny(text, from, to, out);
  }

  /** The same bytes in one pass, for a positive number without an exponent whose digits fit a word. */
  private static boolean appendShort(byte[] text, int from, int to, ByteBuilder out) {
    long digits = 0;
    int point = to;
    for (int at = from; at < to; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits << 4 | digit;
      } else if (text[at] == '.' && point == to) {
        point = at;
      } else {
        return false;
      }
    }
    if (digits == 0) {
      return false;
    }
    int leading = Long.numberOfLeadingZeros(digits) / 4;
    int significant = 16 - leading - Long.numberOfTrailingZeros(digits) / 4;
    int exponent = 16 - leading - Math.max(0, to - point - 1) + EXPONENT_BIAS;
    byte[] bytes = out.reserve(3 + Long.BYTES);
    int at = out.length();
    Bytes.putInt(bytes, at, Canonical.POSITIVE | (exponent & 0xFF00) | (exponent & 0xFF) << 16);
    long halves = (digits << (4 * leading)) + (0x1111111111111111L << (4 * (16 - significant)));
    Bytes.putLong(bytes, at + 3, Long.reverseBytes(halves));
    out.setLength(at + 4 + significant / 2);
    return true;
  }

  private static boolean appendAny(byte[] text, int from, int to, ByteBuilder out) {
    boolean negative = text[from] == '-';
    int start = negative || text[from] == '+' ? from + 1 : from;
    int point = skipDigits(text, start, to);
    int end = point < to && text[point] == '.' ? skipDigits(text, point + 1, to) : point;
    if (point == start && end <= point + 1) {
      return appendNamed(new String(text, start, to - start, ISO_8859_1), negative, out);
    }
    long exponent = end == to ? 0 : exponent(text, end, to);
    int first = start;
    while (first < end && (text[first] == '0' || text[first] == '.')) {
      first++;
    }
    exponent += first < point ? point - first : point + 1 - first;
    if (Math.abs(exponent) >= EXPONENT_BIAS) {
      return false;
    }
    if (first == end) {
      out.write(Canonical.ZERO);
      return true;
    }
    while (text[end - 1] == '0' || text[end - 1] == '.') {
      end--;
    }
    appendDigits(text, first, end, (int) exponent + EXPONENT_BIAS, negative, out);
    return true;
  }

  private static void appendDigits(
      byte[] text, int from, int to, int exponent, boolean negative, ByteBuilder out) {
    int invert = negative ? 0xFF : 0;
    byte[] bytes = out.reserve(4 + (to - from) / 2);
    int at = out.length();
    bytes[at++] = negative ? Canonical.NEGATIVE : Canonical.POSITIVE;
    bytes[at++] = (byte) (exponent >> 8 ^ invert);
    bytes[at++] = (byte) (exponent ^ invert);
    int high = 0;
    for (int i = from; i < to; i++) {
      if (text[i] == '.') {
        continue;
      }
      int digit = text[i] - '0' + 1;
      if (high == 0) {
        high = digit << 4;
      } else {
        bytes[at++] = (byte) ((high | digit) ^ invert);
        high = 0;
      }
    }
    bytes[at++] = (byte) (high ^ invert);
    out.setLength(at);
  }

  /** The value of an ending like {@code e-7}, or one far out of range if it is anything else. */
  private static long exponent(byte[] text, int from, int to) {
    int start =
        from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
    if ((text[from] | 0x20) != 'e'
        || start == to
        || to - start > 9
        || skipDigits(text, start, to) < to) {
      return Long.MAX_VALUE / 2;
    }
    int value = digits(text, start, to);
    return text[from + 1] == '-' ? -value : value;
  }

  private static boolean appendNamed(String name, boolean negative, ByteBuilder out) {
    if (name.equalsIgnoreCase("nan")) {
      out.write(Canonical.NAN);
    } else if (name.equalsIgnoreCase("inf") || name.equalsIgnoreCase("infinity")) {
      out.write(negative ? Canonical.NEGATIVE_INFINITY : Canonical.INFINITY);
    } else {
      return false;
    }
    return true;
  }

  /** Puts a canonical number times ten to the {@code scale} in {@code into[0]}, if a long holds that exactly. */
  static boolean unscale(byte[] number, int scale, long[] into) {
    if (number[0] != Canonical.POSITIVE && number[0] != Canonical.NEGATIVE) {
      into[0] = 0;
      return number[0] == Canonical.ZERO;
    }
    int invert = number[0] == Canonical.NEGATIVE ? 0xFF : 0;
    int digits = (((number[1] & 0xFF) ^ invert) << 8 | ((number[2] & 0xFF) ^ invert))
        - EXPONENT_BIAS
        + scale;
    if (digits < 1 || digits > Digits.LONG_DIGITS + 1) {
      return false;
    }
    long value = 0;
    int read = 0;
    for (int half;
        (half = ((number[3 + read / 2] ^ invert) >> (4 * (~read & 1))) & 0xF) != 0;
        read++) {
      if (read == digits) {
        return false;
      }
      value = 10 * value + half - 1;
    }
    // Nineteen digits may pass the sign bit, but do not wrap around.
    value *= Digits.powerOfTen(digits - read);
    into[0] = invert == 0 ? value : -value;
    return value >= 0 || (value == Long.MIN_VALUE && invert != 0);
  }

  static int skipDigits(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at;
  }

  /** The value of at most nine digits. */
  static int digits(byte[] text, int from, int to) {
    int value = 0;
    for (int at = from; at < to; at++) {
      value = 10 * value + text[at] - '0';
    }
    return value;
  }
}
