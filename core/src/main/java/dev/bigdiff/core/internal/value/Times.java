package dev.bigdiff.core.internal.value;

import dev.bigdiff.base.internal.ByteBuilder;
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

  private byte[] text = {};
  private int at;
  private int end;
  private boolean valid;

  /** Appends the time in {@code [from, to)}, or nothing and false if it is not one. */
  boolean append(byte[] bytes, int from, int to, ByteBuilder out) {
    text = bytes;
    at = from;
    end = to;
    valid = true;
    long seconds = 86_400 * date();
    int nanos = 0;
    if (take('T') || take(' ')) {
      seconds += 3600L * number(1, 2, 23);
      valid &= take(':');
      seconds += 60L * number(2, 2, 59);
      if (take(':')) {
        seconds += number(2, 2, 59);
        nanos = take('.') || take(',') ? nanos() : 0;
      }
      seconds -= zoneOffset();
    }
    if (!valid || at < end) {
      return false;
    }
    out.write(Canonical.TIME);
    out.writeOrderedLong(seconds ^ Long.MIN_VALUE);
    out.writeOrderedLong((long) nanos << Integer.SIZE);
    out.setLength(out.length() - Integer.BYTES);
    return true;
  }

  private long date() {
    int year = number(4, 4, 9999);
    char separator = at < end && text[at] == '/' ? '/' : '-';
    valid &= take(separator);
    int month = number(1, 2, 12);
    valid &= take(separator);
    int day = number(1, 2, 31);
    valid = valid && month > 0 && day > 0 && day <= Month.of(month).length(Year.isLeap(year));
    return valid ? LocalDate.of(year, month, day).toEpochDay() : 0;
  }

  private int nanos() {
    int start = at;
    int nanos = number(1, NANO_DIGITS, Integer.MAX_VALUE);
    for (int digits = at - start; digits < NANO_DIGITS; digits++) {
      nanos *= 10;
    }
    while (at < end && text[at] == '0') {
      at++;
    }
    return nanos;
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
