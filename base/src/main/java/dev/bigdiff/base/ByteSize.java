package dev.bigdiff.base;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them: {@code 512M}, {@code 1.5G}. Units are powers of 1024. */
public final class ByteSize {
  private static final String UNITS = "KMGT";

  private ByteSize() {}

  /** Reads a size such as {@code 8G}, {@code 8gb} or {@code 8GiB}. */
  public static long parse(String text) {
    Matcher size = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?([KMGT])(?:I?B)?")
        .matcher(text.toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw new BigDiffException("'" + text + "' is not a size; write one like 512M or 8G");
    }
    long unit = 1024L << (10 * UNITS.indexOf(size.group(2)));
    return (long) (Double.parseDouble(size.group(1)) * unit);
  }

  /** Writes a size with at most one decimal. */
  public static String format(long bytes) {
    int power = Math.min(UNITS.length(), (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    if (power == 0) {
      return bytes + " bytes";
    }
    long tenths = Math.round(bytes * 10.0 / (1L << (10 * power)));
    return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + UNITS.charAt(power - 1);
  }
}
