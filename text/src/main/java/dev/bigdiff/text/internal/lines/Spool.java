package dev.bigdiff.text.internal.lines;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.base.LosslessText;
import dev.bigdiff.base.internal.TempFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Turns written bytes into {@link Content}: in memory while they are few, then on disk. */
public final class Spool extends OutputStream {
  private final Limits limits;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private @Nullable TempFile file;

  /** Writes bytes. */
  public interface Producer {
    void writeTo(OutputStream out) throws IOException;
  }

  private Spool(Limits limits) {
    this.limits = limits;
  }

  public static Content of(InputStream in, Limits limits) throws IOException {
    return collect(in::transferTo, limits);
  }

  public static Content collect(Producer producer, Limits limits) throws IOException {
    Spool spool = new Spool(limits);
    try {
      producer.writeTo(spool);
      return spool.file == null
          ? new Content.Held(spool.pending.toByteArray())
          : new Content.Spooled(spool.spill());
    } catch (IOException | RuntimeException e) {
      if (spool.file != null) {
        spool.file.close();
      }
      throw e;
    }
  }

  /** What the producer writes, read as UTF-8. */
  public static String asString(Producer producer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      producer.writeTo(bytes);
    } catch (IOException e) {
      throw BigDiffException.writing("the text", e);
    }
    return LosslessText.decode(bytes.toByteArray(), 0, bytes.size());
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    pending.write(bytes, from, length);
    if (pending.size() > (file == null ? Content.largestHeld(limits) : Window.LARGEST)) {
      spill();
    }
  }

  private TempFile spill() {
    if (file == null) {
      file = new TempFile(limits.temp());
    }
    file.append(pending.toByteArray(), 0, pending.size());
    pending.reset();
    return file;
  }
}
