package dev.bigdiff.base.internal;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;

/**
 * Scratch space that gives back what was written, or fails. Any thread may read it at any position.
 * It is filled either by {@link #append}, or by threads that each {@link #write} blocks of their own.
 *
 * <p>On disk each block is followed by a checksum of its bytes and its number. What has been appended
 * since the last whole block waits in memory.
 */
public final class TempFile implements AutoCloseable {
  /** Small, since reading one row reads all of its block. */
  public static final int BLOCK_BYTES = 2 << 10;

  private static final int STORED_BYTES = BLOCK_BYTES + Integer.BYTES;
  private static final int BLOCKS_AT_ONCE = 64;
  private static final byte[] PADDING = new byte[BLOCK_BYTES];

  /** The JDK would copy through such a buffer anyway, so the checksums cost no further copy. */
  private static final Deque<ByteBuffer> BUFFERS = new ConcurrentLinkedDeque<>();

  private final RawTempFile file;
  private final AtomicLong size = new AtomicLong();
  private final byte[] tail = new byte[BLOCK_BYTES];
  private volatile int tailLength;

  public TempFile(Path folder) {
    this(new RawTempFile(folder));
  }

  public TempFile(RawTempFile file) {
    this.file = file;
  }

  /** The bytes appended or set aside so far. */
  public long size() {
    return size.get();
  }

  /** Returns the position of the bytes. */
  public synchronized long append(byte[] bytes, int from, int length) {
    long position = size.get();
    int rest = (tailLength + length) % BLOCK_BYTES;
    if (length > rest) {
      store(position - tailLength, tailLength, bytes, from, length - rest);
    }
    int kept = Math.min(length, rest);
    System.arraycopy(bytes, from + length - kept, tail, rest - kept, kept);
    tailLength = rest;
    size.addAndGet(length);
    return position;
  }

  /** Takes back what was appended from a position on. */
  public synchronized void truncate(long position) {
    int rest = (int) (position % BLOCK_BYTES);
    read(position - rest, tail, 0, rest);
    tailLength = rest;
    size.set(position);
  }

  /** Sets aside enough whole blocks for the caller to {@link #write}, and returns their position. */
  public long reserveBlocks(long length) {
    return size.getAndAdd((length + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES);
  }

  /** Writes from the start of a block, and fills up the last one with zeros. */
  public void write(long position, byte[] bytes, int from, int length) {
    if (position % BLOCK_BYTES != 0) {
      throw new IllegalArgumentException("no block starts at " + position);
    }
    store(position, 0, bytes, from, length);
  }

  /** Writes blocks of the tail's first {@code ofTail} bytes, and then the caller's. */
  private void store(long position, int ofTail, byte[] bytes, int from, int length) {
    ByteBuffer buffer = takeBuffer();
    CRC32C crc = new CRC32C();
    long block = position / BLOCK_BYTES;
    for (int done = 0; done < length; ) {
      long first = block;
      buffer.clear();
      for (; done < length && buffer.hasRemaining(); block++) {
        int lead = done == 0 ? ofTail : 0;
        int count = Math.min(length - done, BLOCK_BYTES - lead);
        int padding = BLOCK_BYTES - lead - count;
        buffer.put(tail, 0, lead).put(bytes, from + done, count).put(PADDING, 0, padding);
        buffer.putInt(checksum(crc, block, buffer, buffer.position() - BLOCK_BYTES));
        done += count;
      }
      file.write(first * STORED_BYTES, buffer.flip());
    }
    BUFFERS.push(buffer);
  }

  /** Reads exactly {@code length} bytes that were written before. */
  public void read(long position, byte[] bytes, int from, int length) {
    int onDisk = tailLength == 0 ? length : readTail(position, bytes, from, length);
    ByteBuffer buffer = takeBuffer();
    CRC32C crc = new CRC32C();
    long block = position / BLOCK_BYTES;
    for (int done = 0; done < onDisk; ) {
      long blocks = (position + onDisk - 1) / BLOCK_BYTES + 1 - block;
      int end = (int) Math.min(BLOCKS_AT_ONCE, blocks) * STORED_BYTES;
      file.read(block * STORED_BYTES, buffer.clear().limit(end));
      for (int at = 0; at < end; at += STORED_BYTES, block++) {
        if (checksum(crc, block, buffer, at) != buffer.getInt()) {
          throw file.damaged();
        }
        int skipped = (int) (position + done - block * BLOCK_BYTES);
        int count = Math.min(onDisk - done, BLOCK_BYTES - skipped);
        buffer.get(at + skipped, bytes, from + done, count);
        done += count;
      }
    }
    BUFFERS.push(buffer);
  }

  /** Copies what lies in the tail, and returns how many of the bytes lie before it. */
  private synchronized int readTail(long position, byte[] bytes, int from, int length) {
    long tailStart = size.get() - tailLength;
    int before = (int) Math.max(0, Math.min(length, tailStart - position));
    if (before < length) {
      System.arraycopy(
          tail, (int) (position + before - tailStart), bytes, from + before, length - before);
    }
    return before;
  }

  /** Leaves the buffer's position just after the block. */
  private static int checksum(CRC32C crc, long block, ByteBuffer buffer, int at) {
    crc.reset();
    crc.update(buffer.limit(at + BLOCK_BYTES).position(at));
    buffer.limit(buffer.capacity());
    return (int) (crc.getValue() + block);
  }

  private static ByteBuffer takeBuffer() {
    ByteBuffer free = BUFFERS.poll();
    return free != null ? free : ByteBuffer.allocateDirect(BLOCKS_AT_ONCE * STORED_BYTES);
  }

  @Override
  public void close() {
    file.close();
  }
}
