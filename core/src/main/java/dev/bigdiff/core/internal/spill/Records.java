package dev.bigdiff.core.internal.spill;

import dev.bigdiff.base.internal.Bytes;
import java.util.Arrays;

/**
 * The layout and order of the records that {@link Sorter} holds: a length that counts the whole
 * record, a key that is not negative, and a payload. They sort by key, then by the payload's bytes.
 */
final class Records {
  static final int HEADER_BYTES = Integer.BYTES + Long.BYTES;

  private Records() {}

  static void putHeader(byte[] bytes, int at, int length, long key) {
    Bytes.putInt(bytes, at, length);
    Bytes.putLong(bytes, at + Integer.BYTES, key);
  }

  static int length(byte[] bytes, int at) {
    return Bytes.getInt(bytes, at);
  }

  static long key(byte[] bytes, int at) {
    return Bytes.getLong(bytes, at + Integer.BYTES);
  }

  static int compare(byte[] a, int aAt, byte[] b, int bAt) {
    int byKey = Long.compare(key(a, aAt), key(b, bAt));
    return byKey != 0
        ? byKey
        : Arrays.compareUnsigned(
            a,
            aAt + HEADER_BYTES,
            aAt + length(a, aAt),
            b,
            bAt + HEADER_BYTES,
            bAt + length(b, bAt));
  }
}
