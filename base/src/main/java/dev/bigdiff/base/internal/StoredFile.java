package dev.bigdiff.base.internal;

import dev.bigdiff.base.BigDiffException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/**
 * A file of a format that keeps its index at the end, and so cannot be read as it streams by. A pipe
 * is copied to a temporary file first.
 */
public final class StoredFile implements AutoCloseable {
  private final String name;
  private final Path path;
  private final long size;
  private final @Nullable FileTime modified;
  private final @Nullable TempFile copy;

  /** Takes {@code -} for standard input. */
  public StoredFile(Path path, Path temp) {
    this.path = path;
    boolean standardInput = path.toString().equals("-");
    name = standardInput ? "standard input" : path.toString();
    try {
      BasicFileAttributes attributes = standardInput ? null : attributes();
      if (attributes != null && attributes.isRegularFile()) {
        size = attributes.size();
        modified = attributes.lastModifiedTime();
        copy = null;
      } else {
        try (InputStream pipe = standardInput ? null : Files.newInputStream(path)) {
          copy = copyOf(pipe == null ? System.in : pipe, temp);
        }
        size = copy.size();
        modified = null;
      }
    } catch (IOException e) {
      throw BigDiffException.reading(name, e);
    }
  }

  private static TempFile copyOf(InputStream pipe, Path temp) throws IOException {
    TempFile file = new TempFile(temp);
    try {
      byte[] buffer = new byte[FileIo.LARGEST_TRANSFER];
      for (int count = pipe.read(buffer); count >= 0; count = pipe.read(buffer)) {
        file.append(buffer, 0, count);
      }
      return file;
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class);
  }

  public String name() {
    return name;
  }

  public Path path() {
    return path;
  }

  public long size() {
    return size;
  }

  public boolean isPipe() {
    return copy != null;
  }

  public void verifyUnchanged() {
    try {
      BasicFileAttributes now = isPipe() ? null : attributes();
      if (now != null && (now.size() != size || !now.lastModifiedTime().equals(modified))) {
        throw BigDiffException.changed(name);
      }
    } catch (IOException e) {
      throw BigDiffException.changed(name);
    }
  }

  /** For a library that does its own reading. */
  public SeekableByteChannel channel() throws IOException {
    return copy == null ? FileChannel.open(path) : new TempChannel(copy);
  }

  public Reader reader() {
    return new Reader();
  }

  @Override
  public void close() {
    if (copy != null) {
      copy.close();
    }
  }

  /** One thread's reads. */
  public final class Reader implements AutoCloseable {
    private @Nullable FileChannel channel;
    private @Nullable FileCursor cursor;

    private Reader() {}

    public long size() {
      return size;
    }

    /** Reads exactly {@code length} bytes, which must lie within {@link #size}. */
    public void read(long position, byte[] bytes, int from, int length) {
      if (position < 0 || length < 0 || length > size - position) {
        throw new IndexOutOfBoundsException("it points past its own end");
      }
      try {
        if (copy != null) {
          copy.read(position, bytes, from, length);
        } else if (readFile(position, bytes, from, length) < length) {
          throw BigDiffException.changed(name);
        }
      } catch (IOException e) {
        throw BigDiffException.reading(name, e);
      }
    }

    private int readFile(long position, byte[] bytes, int from, int length) throws IOException {
      if (length >= FileCursor.LEAST_MAPPED_READ) {
        if (cursor == null) {
          cursor = new FileCursor(path);
        }
        return cursor.read(position, bytes, from, length);
      }
      if (channel == null) {
        channel = FileChannel.open(path);
      }
      return FileIo.read(channel, position, bytes, from, length);
    }

    @Override
    public void close() {
      FileChannel small = channel;
      FileCursor large = cursor;
      try (small;
          large) {
        channel = null;
        cursor = null;
      } catch (IOException e) {
        throw BigDiffException.reading(name, e);
      }
    }
  }
}
