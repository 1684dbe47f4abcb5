package dev.bigdiff.core.internal.spill;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.base.internal.TempFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A stack of byte strings, whose older part lies in a temporary file. One thread uses it at a time. */
public final class Backlog implements AutoCloseable {
  private static final int HELD_BYTES = 1 << 20;

  private final Path temp;

  /** Each entry, and in the file each block of entries, is followed by its length. */
  private final ByteBuilder held = new ByteBuilder();

  private @Nullable TempFile file;

  public Backlog(Path temp) {
    this.temp = temp;
  }

  public void add(byte[] bytes, int from, int length) {
    if (held.length() > HELD_BYTES) {
      file = file == null ? new TempFile(temp) : file;
      held.writeOrderedLong(held.length());
      file.append(held.array(), 0, held.length());
      held.clear();
    }
    held.write(bytes, from, length);
    held.writeOrderedLong(length);
  }

  /** Moves the newest entry to {@code out}, unless there is none. */
  public boolean removeTo(ByteBuilder out) {
    if (held.length() == 0) {
      if (file == null || file.size() == 0) {
        return false;
      }
      file.read(file.size() - Long.BYTES, held.array(), 0, Long.BYTES);
      int block = (int) Bytes.getOrderedLong(held.array(), 0);
      long start = file.size() - Long.BYTES - block;
      file.read(start, held.reserve(block), 0, block);
      file.truncate(start);
      held.setLength(block);
    }
    int end = held.length() - Long.BYTES;
    int start = end - (int) Bytes.getOrderedLong(held.array(), end);
    out.clear();
    out.write(held.array(), start, end - start);
    held.setLength(start);
    return true;
  }

  public void clear() {
    held.clear();
    if (file != null) {
      file.truncate(0);
    }
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }
}
