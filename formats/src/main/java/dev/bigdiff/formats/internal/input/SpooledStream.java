package dev.bigdiff.formats.internal.input;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.TempFile;
import dev.bigdiff.base.internal.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stream that can be read at any position, by copying it to a temporary file as far as it has been
 * asked for. All the streams of a source share one file, in extents, to keep few files open.
 */
final class SpooledStream {
  private static final int EXTENT_BYTES = 1 << 20;
  private static final int STEP_BYTES = 64 << 10;

  private final InputStream stream;
  private final TempFile file;
  private volatile long[] extents = new long[1];
  private volatile long size;
  private volatile boolean ended;
  private byte @Nullable [] step;
  private @Nullable IOException failure;

  SpooledStream(InputStream stream, TempFile file) {
    this.stream = stream;
    this.file = file;
  }

  /** Returns the number of bytes read, which is below {@code length} only at the stream's end. */
  int read(long position, byte[] bytes, int from, int length) throws IOException {
    while (!ended && size < position + length) {
      copyStep(position + length);
    }
    int available = (int) Math.max(0, Math.min(length, size - position));
    for (int done = 0; done < available; ) {
      long at = position + done;
      int count = (int) Math.min(available - done, EXTENT_BYTES - at % EXTENT_BYTES);
      file.read(placeOf(at), bytes, from + done, count);
      done += count;
    }
    return available;
  }

  /**
   * Reads without adding to the spool, for a caller that goes through the stream once and in order.
   * Returns 0 only at the stream's end.
   */
  synchronized int readOnce(long position, byte[] bytes, int from, int length) throws IOException {
    if (position < size) {
      return read(position, bytes, from, (int) Math.min(length, size - position));
    }
    int count = ended ? 0 : stream.readNBytes(bytes, from, length);
    if (count < length) {
      close();
    }
    return count;
  }

  /** The bytes copied so far. */
  long size() {
    return size;
  }

  synchronized void close() throws IOException {
    ended = true;
    step = null;
    stream.close();
  }

  private synchronized void copyStep(long wanted) throws IOException {
    if (failure != null) {
      throw failure;
    }
    if (ended || size >= wanted) {
      return;
    }
    Workers.checkRunning();
    byte[] bytes = step == null ? new byte[STEP_BYTES] : step;
    step = bytes;
    int count;
    try {
      count = stream.readNBytes(bytes, 0, STEP_BYTES);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
    if (size % EXTENT_BYTES == 0) {
      int extent = (int) (size / EXTENT_BYTES);
      long[] grown = extent < extents.length ? extents : Arrays.copyOf(extents, 2 * extent);
      grown[extent] = file.reserve(EXTENT_BYTES);
      extents = grown;
    }
    try {
      file.write(placeOf(size), bytes, 0, count);
    } catch (BigDiffException e) {
      // These bytes have left the stream, so no later read may go on without them.
      failure = new IOException(e.getMessage(), e);
      throw e;
    }
    size += count;
    if (count < STEP_BYTES) {
      close();
    }
  }

  private long placeOf(long position) {
    return extents[(int) (position / EXTENT_BYTES)] + position % EXTENT_BYTES;
  }
}
