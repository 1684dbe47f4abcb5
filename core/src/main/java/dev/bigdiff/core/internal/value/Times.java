package dev.bigdiff.core.internal.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * A date or timestamp, written year first, to canonical bytes that sort as the instants do: a tag,
 * the seconds since 1970 in UTC, and the nanoseconds. One thread owns and reuses it, because {@code
 * java.time}'s parsers make a dozen objects for each value.
 */
final class Times {
  private static final int NANO_DIGITS = 9;

  // The usual layout, 2024-01-31 08:00:00, is checked a word at a time against these.
  private static final int USUAL_LENGTH = 19;
  private static final int CLOCK_AT = 11;
  private static final long MONTH_SHAPE = word("0000-00-");
  private static final long CLOCK_SHAPE = word("00:00:00");

  /** Added to a word less its shape, these carry into the top bit of any byte that does not fit. */
  private static final long MONTH_SLACK = 0x7F76767F76767676L;

  private static final long CLOCK_SLACK = 0x76767F76767F7676L;

  private byte[] text = {};
  private int at;
  private int end;
  private boolean valid;
  private int nanos;

  /** Appends the time in {@code [from, to)}, or nothing and false if it is not one. */
  boolean append(byte[] bytes, int from, int to, ByteBuilder out) {
    text = bytes;
    at = from;
    end = to;
    valid = true;
    nanos = 0;
    long seconds = hasUsualLayout() ? usualSeconds() : anySeconds();
    if (!valid || at < end) {
      return false;
    }
    out.write(Canonical.TIME);
    out.writeOrderedLong(seconds ^ Long.MIN_VALUE);
    out.writeOrderedLong((long) nanos << Integer.SIZE);
    out.setLength(out.length() - Integer.BYTES);
    return true;
  }

  /** A quick test that every time passes and next to no number does. */
  static boolean startsWithYear(byte[] text, int from, int to) {
    return to - from > 4 && (text[from + 4] == '-' || text[from + 4] == '/');
  }

  private static long word(String text) {
    return Bytes.getLong(text.getBytes(US_ASCII), 0);
  }

  private boolean hasUsualLayout() {
    if (end - at < USUAL_LENGTH) {
      return false;
    }
    long month = Bytes.getLong(text, at) ^ MONTH_SHAPE;
    long clock = Bytes.getLong(text, at + CLOCK_AT) ^ CLOCK_SHAPE;
    byte between = text[at + CLOCK_AT - 1];
    return ((month | (month + MONTH_SLACK) | clock | (clock + CLOCK_SLACK)) & Bytes.HIGH_BITS) == 0
        && (between == ' ' || between == 'T')
        && Numbers.skipDigits(text, at + 8, at + 10) == at + 10;
  }

  private long usualSeconds() {
    long days = epochDay(100 * twoDigits(0) + twoDigits(2), twoDigits(5), twoDigits(8));
    int hour = twoDigits(CLOCK_AT);
    int minute = twoDigits(CLOCK_AT + 3);
    int second = twoDigits(CLOCK_AT + 6);
    valid &= hour < 24 && minute < 60 && second < 60;
    at += USUAL_LENGTH;
    long seconds = 86_400 * days + 3600L * hour + 60L * minute + second;
    return at == end ? seconds : seconds - fractionAndZoneOffset();
  }

  private int twoDigits(int offset) {
    return 10 * text[at + offset] + text[at + offset + 1] - 11 * '0';
  }

  private long anySeconds() {
    long seconds = 86_400 * date();
    if (!take('T') && !take(' ')) {
      return seconds;
    }
    seconds += 3600L * number(1, 2, 23);
    valid &= take(':');
    seconds += 60L * number(2, 2, 59);
    return take(':')
        ? seconds + number(2, 2, 59) - fractionAndZoneOffset()
        : seconds - zoneOffset();
  }

  private int fractionAndZoneOffset() {
    nanos = take('.') || take(',') ? nanos() : 0;
    return zoneOffset();
  }

  private long date() {
    int year = number(4, 4, 9999);
    char separator = at < end && text[at] == '/' ? '/' : '-';
    valid &= take(separator);
    int month = number(1, 2, 12);
    valid &= take(separator);
    return epochDay(year, month, number(1, 2, 31));
  }

  private long epochDay(int year, int month, int day) {
    valid = valid
        && month > 0
        && month <= 12
        && day > 0
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    return valid ? LocalDate.of(year, month, day).toEpochDay() : 0;
  }

  private int nanos() {
    int start = at;
    int fraction = number(1, NANO_DIGITS, Integer.MAX_VALUE);
    for (int digits = at - start; digits < NANO_DIGITS; digits++) {
      fraction *= 10;
    }
    while (at < end && text[at] == '0') {
      at++;
    }
    return fraction;
  }

  private int zoneOffset() {
    take(' ');
    if (at == end || take('Z')) {
      return 0;
    }
    if (take('U')) {
      valid &= take('T') && take('C');
      return 0;
    }
    int sign = take('-') ? -1 : 1;
    valid &= sign < 0 || take('+');
    int seconds = 3600 * number(2, 2, 23);
    for (int unit = 60; unit > 0 && at < end; unit /= 60) {
      take(':');
      seconds += unit * number(2, 2, 59);
    }
    return sign * seconds;
  }

  private int number(int fewestDigits, int mostDigits, int greatest) {
    int start = at;
    at = Numbers.skipDigits(text, start, Math.min(end, start + mostDigits));
    int value = Numbers.digits(text, start, at);
    valid &= at - start >= fewestDigits && value <= greatest;
    return value;
  }

  private boolean take(char expected) {
    if (at < end && text[at] == expected) {
      at++;
      return true;
    }
    return false;
  }
}
