package dev.bigdiff.formats.internal.input;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.internal.FileIo;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** One thread's way to read parts. It keeps at most one file open. */
public final class PartReader implements AutoCloseable {
  private @Nullable Part openPart;
  private @Nullable FileChannel channel;

  /** Returns the number of bytes read, which is below {@code length} only at the content's end. */
  public int read(Part part, long position, byte[] bytes, int from, int length) {
    try {
      SpooledStream spool = part.spool();
      if (spool != null) {
        return spool.read(position, bytes, from, length);
      }
      if (channel == null || openPart != part) {
        close();
        channel = FileChannel.open(part.file().orElseThrow());
        openPart = part;
      }
      return FileIo.read(channel, position, bytes, from, length);
    } catch (IOException e) {
      throw part.trouble(e);
    }
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw requireNonNull(openPart).trouble(e);
    } finally {
      channel = null;
    }
  }
}
