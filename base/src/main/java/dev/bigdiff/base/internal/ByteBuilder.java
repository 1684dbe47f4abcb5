package dev.bigdiff.base.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A byte array that grows, for one thread to fill, read in place and reuse. */
public final class ByteBuilder extends OutputStream {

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

  /** Makes room for {@code count} more bytes, and {@link Bytes#SHORT} beyond. Returns the array. */
  public byte[] reserve(int count) {
    if (count + Bytes.SHORT > array.length - length) {
      int needed = Math.addExact(length, count + Bytes.SHORT);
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
    Bytes.copy(bytes, from, reserve(count), length, count);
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
