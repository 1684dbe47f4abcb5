package dev.bigdiff.base.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A byte array that grows, for one thread to fill, read in place and reuse. */
public final class ByteBuilder extends OutputStream {
  /** Most fields are this short, and two word moves copy them faster than a call does. */
  private static final int SHORT_COPY = 2 * Long.BYTES;

  private byte[] array = new byte[256];
  private int length;

  /** The bytes so far, up to {@link #length}. Any append may replace the array. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  /** Cuts the content short, or takes in bytes that were put in the room reserved for them. */
  public void setLength(int newLength) {
    length = newLength;
  }

  /** Makes room for {@code count} more bytes, and returns the array that has it. */
  public byte[] reserve(int count) {
    if (count + SHORT_COPY > array.length - length) {
      int needed = Math.addExact(length, count + SHORT_COPY);
      array = Arrays.copyOf(array, Math.max(needed, needed + (needed >> 2)));
    }
    return array;
  }

  @Override
  public void write(int value) {
    reserve(1)[length++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    byte[] target = reserve(count);
    if (count <= SHORT_COPY && from <= bytes.length - SHORT_COPY) {
      Bytes.putLong(target, length, Bytes.getLong(bytes, from));
      Bytes.putLong(target, length + Long.BYTES, Bytes.getLong(bytes, from + Long.BYTES));
    } else {
      System.arraycopy(bytes, from, target, length, count);
    }
    length += count;
  }

  /** Appends big-endian, so that the bytes sort as the unsigned number does. */
  public void writeOrderedLong(long value) {
    Bytes.putLong(reserve(Long.BYTES), length, Long.reverseBytes(value));
    length += Long.BYTES;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, length);
  }

  /** Writes the content to {@code out} and clears it. */
  public void drainTo(OutputStream out) throws IOException {
    for (int from = 0; from < length; from += FileIo.LARGEST_TRANSFER) {
      out.write(array, from, Math.min(FileIo.LARGEST_TRANSFER, length - from));
    }
    length = 0;
  }
}
