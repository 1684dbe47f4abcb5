package dev.bigdiff.base;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.TempFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Holds output back until it is known to be whole, in memory while it is small and then in a
 * temporary file. It does for a stream what {@link AtomicFile} does for a file.
 */
public final class StagedOutput extends OutputStream {
  private static final int BLOCK_BYTES = 256 << 10;

  private final Path temp;
  private final ByteBuilder block = new ByteBuilder();
  private @Nullable TempFile file;

  public StagedOutput(Path temp) {
    this.temp = temp;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    if (file == null && block.length() + length <= BLOCK_BYTES) {
      block.write(bytes, from, length);
      return;
    }
    if (file == null) {
      file = new TempFile(temp);
    }
    file.append(bytes, from, length);
  }

  /** Passes on everything that was written. */
  public void copyTo(OutputStream out) throws IOException {
    block.drainTo(out);
    for (long at = 0; file != null && at < file.size(); at += BLOCK_BYTES) {
      int length = (int) Math.min(BLOCK_BYTES, file.size() - at);
      file.read(at, block.reserve(length), 0, length);
      out.write(block.array(), 0, length);
    }
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }
}
