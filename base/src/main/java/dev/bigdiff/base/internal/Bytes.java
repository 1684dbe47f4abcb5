package dev.bigdiff.base.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Byte arrays read and written eight bytes at a time. */
public final class Bytes {
  /** Multiplying by this repeats a byte through a word. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  /** The top bit of every byte. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  /** Most fields are this short, and two words copy or compare them faster than a call does. */
  public static final int SHORT = 2 * Long.BYTES;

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

  /** Copies {@code count} bytes, and may overwrite the target up to {@link #SHORT} bytes from {@code at}. */
  public static void copy(byte[] source, int from, byte[] target, int at, int count) {
    if (count <= SHORT && from <= source.length - SHORT) {
      putLong(target, at, getLong(source, from));
      putLong(target, at + Long.BYTES, getLong(source, from + Long.BYTES));
    } else {
      System.arraycopy(source, from, target, at, count);
    }
  }

  public static boolean equal(byte[] a, int aFrom, byte[] b, int bFrom, int count) {
    if (count >= SHORT && count <= 3 * SHORT) {
      int middle = (count - SHORT) / 2;
      int last = count - SHORT;
      return (difference(a, aFrom, b, bFrom)
              | difference(a, aFrom + middle, b, bFrom + middle)
              | difference(a, aFrom + last, b, bFrom + last))
          == 0;
    }
    if (count >= SHORT || aFrom > a.length - SHORT || bFrom > b.length - SHORT) {
      return Arrays.equals(a, aFrom, aFrom + count, b, bFrom, bFrom + count);
    }
    long first = getLong(a, aFrom) ^ getLong(b, bFrom);
    long second = getLong(a, aFrom + Long.BYTES) ^ getLong(b, bFrom + Long.BYTES);
    return ((first & firstWordMask(count)) | (second & secondWordMask(count))) == 0;
  }

  /** Zero if the {@link #SHORT} bytes at the two places are the same. */
  private static long difference(byte[] a, int aFrom, byte[] b, int bFrom) {
    return (getLong(a, aFrom) ^ getLong(b, bFrom))
        | (getLong(a, aFrom + Long.BYTES) ^ getLong(b, bFrom + Long.BYTES));
  }

  /** The bits of the first word that the first {@code count} bytes, fewer than sixteen, take. */
  public static long firstWordMask(int count) {
    return ((1L << (Byte.SIZE * count)) - 1) | -(long) (count >>> 3);
  }

  public static long secondWordMask(int count) {
    return ((1L << (Byte.SIZE * count)) - 1) & -(long) (count >>> 3);
  }
}
