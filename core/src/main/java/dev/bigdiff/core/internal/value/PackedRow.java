package dev.bigdiff.core.internal.value;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.core.spi.Fields;

/**
 * Fields one after another, each led by its length plus one, seven bits to a byte. NULL is a lone
 * zero. Boundaries and NULLs are thus part of the bytes, which makes them sound to hash.
 */
public final class PackedRow {
  private PackedRow() {}

  /** Appends a field, whose length may be {@link Fields#NULL}. */
  public static void appendField(byte[] bytes, int from, int length, ByteBuilder out) {
    int prefix = length + 1;
    for (; prefix >= 0x80; prefix >>>= 7) {
      out.write(prefix | 0x80);
    }
    out.write(prefix);
    out.write(bytes, from, Math.max(0, length));
  }

  public static void append(Fields row, int width, ByteBuilder out) {
    for (int column = 0; column < width; column++) {
      appendField(row.data(), row.start(column), row.length(column), out);
    }
  }

  /** Puts the bounds of the row at {@code from} into {@code bounds}, from {@code first} on. */
  public static void unpack(byte[] bytes, int from, int width, int[] bounds, int first) {
    int at = from;
    for (int column = 0; column < width; column++) {
      int prefix = 0;
      int shift = 0;
      for (; bytes[at] < 0; shift += 7) {
        prefix |= (bytes[at++] & 0x7F) << shift;
      }
      int length = (prefix | bytes[at++] << shift) - 1;
      bounds[first + 2 * column] = at;
      bounds[first + 2 * column + 1] = at + length;
      at += Math.max(0, length);
    }
  }
}
