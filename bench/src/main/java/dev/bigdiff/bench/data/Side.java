package dev.bigdiff.bench.data;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** One of the two inputs. */
public enum Side {
  LEFT(101),
  RIGHT(202);

  /** Writes one side's input. */
  @FunctionalInterface
  public interface Writer {
    void write(Side side) throws IOException;
  }

  private final long seed;

  Side(long seed) {
    this.seed = seed;
  }

  /** A random order of this side's own. */
  public Permutation order(long size) {
    return new Permutation(size, seed);
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Writes the two sides into {@code folder} at the same time. */
  public static void writeBoth(Path folder, Writer writer) {
    Workers.run(2, thread -> {
      try {
        writer.write(thread == 0 ? LEFT : RIGHT);
      } catch (IOException e) {
        throw BigDiffException.writing(folder, e);
      }
    });
  }
}
