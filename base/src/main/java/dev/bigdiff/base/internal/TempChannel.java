package dev.bigdiff.base.internal;

import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** A temporary file, for a library that reads channels. Closing it leaves the file open. */
final class TempChannel implements SeekableByteChannel {
  private final TempFile file;
  private long position;
  private boolean open = true;

  TempChannel(TempFile file) {
    this.file = file;
  }

  @Override
  public int read(ByteBuffer target) {
    if (position >= size()) {
      return -1;
    }
    byte[] bytes = new byte[(int) Math.min(target.remaining(), size() - position)];
    file.read(position, bytes, 0, bytes.length);
    target.put(bytes);
    position += bytes.length;
    return bytes.length;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public TempChannel position(long newPosition) {
    if (newPosition < 0) {
      throw new IllegalArgumentException("a position before the start");
    }
    position = newPosition;
    return this;
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public TempChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() {
    open = false;
  }
}
