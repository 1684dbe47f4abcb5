package dev.bigdiff.text.internal.lines;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.base.internal.FileCursor;
import dev.bigdiff.base.internal.FileIo;
import dev.bigdiff.base.internal.TempFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that any thread may read at any position. Large files stay on disk and are never mapped
 * whole, since mapped pages count against the memory limit.
 */
public sealed interface Content extends AutoCloseable {
  long size();

  void read(long position, byte[] into, int length);

  @Override
  void close();

  /** The same bytes for one thread that reads on through them, or null if that is no faster. */
  default @Nullable Content forOnePass() {
    return null;
  }

  /** Beyond this size, reading a file again costs less than the fresh pages to hold it. */
  static long largestHeld(Limits limits) {
    return Math.min(32 << 20, limits.memory() / 16);
  }

  static Content open(Path file, Limits limits) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (attributes.isDirectory()) {
      throw new IOException("it is a folder");
    }
    if (!attributes.isRegularFile()) {
      try (InputStream in = Files.newInputStream(file)) {
        return Spool.of(in, limits);
      }
    }
    return attributes.size() <= largestHeld(limits)
        ? new Held(Files.readAllBytes(file))
        : new OnDisk(file, FileChannel.open(file), attributes.size());
  }

  /** Bytes in memory, which cursors read in place. */
  final class Held implements Content {
    final byte[] bytes;

    public Held(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public void read(long position, byte[] into, int length) {
      System.arraycopy(bytes, (int) position, into, 0, length);
    }

    @Override
    public void close() {}
  }

  /** A file as long as it was when opened, so a log may go on growing. */
  record OnDisk(Path file, FileChannel channel, long size) implements Content {
    @Override
    public void read(long position, byte[] into, int length) {
      try {
        if (FileIo.read(channel, position, into, 0, length) < length) {
          throw shrank();
        }
      } catch (IOException e) {
        throw BigDiffException.reading(file, e);
      }
    }

    BigDiffException shrank() {
      return BigDiffException.reading(file, new IOException("it shrank while it was being read"));
    }

    @Override
    public Content forOnePass() {
      try {
        return new Mapped(this, new FileCursor(channel));
      } catch (IOException e) {
        throw BigDiffException.reading(file, e);
      }
    }

    @Override
    public void close() {
      try {
        channel.close();
      } catch (IOException e) {
        throw BigDiffException.reading(file, e);
      }
    }
  }

  /** A file whose long stretches are copied out of a sliding mapping. Closing it leaves the file open. */
  record Mapped(OnDisk whole, FileCursor cursor) implements Content {
    @Override
    public long size() {
      return whole.size();
    }

    @Override
    public void read(long position, byte[] into, int length) {
      try {
        if (length < FileCursor.LEAST_MAPPED_READ) {
          whole.read(position, into, length);
        } else if (cursor.read(position, into, 0, length) < length) {
          throw whole.shrank();
        }
      } catch (IOException e) {
        throw BigDiffException.reading(whole.file(), e);
      } catch (InternalError mappedPagesAreGone) {
        throw whole.shrank();
      }
    }

    @Override
    public void close() {
      try {
        cursor.unmap();
      } catch (IOException e) {
        throw BigDiffException.reading(whole.file(), e);
      }
    }
  }

  /** A long stream, kept in a temporary file. */
  record Spooled(TempFile file) implements Content {
    @Override
    public long size() {
      return file.size();
    }

    @Override
    public void read(long position, byte[] into, int length) {
      file.read(position, into, 0, length);
    }

    @Override
    public void close() {
      file.close();
    }
  }
}
