package dev.bigdiff.base.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Byte arrays read and written eight bytes at a time. */
public final class Bytes {
  /** Multiplying by this repeats a byte through a word. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  /** The top bit of every byte. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  /** Reads little-endian: the first byte is the lowest. */
  public static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  /** Reads big-endian, so that unsigned order is the order of the bytes. */
  public static long getOrderedLong(byte[] bytes, int at) {
    return Long.reverseBytes(getLong(bytes, at));
  }

  /** Sets the top bit of just those bytes of {@code word} that equal {@code pattern}'s. */
  public static long equalBytes(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
  }

  /** The first position of {@code value} in {@code [from, to)}, or {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, byte value) {
    long pattern = EACH_BYTE * (value & 0xFF);
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long found = equalBytes(getLong(bytes, at), pattern);
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    while (at < to && bytes[at] != value) {
      at++;
    }
    return at;
  }
}
