package dev.bigdiff.bench;

import dev.bigdiff.base.BigDiffException;
import picocli.CommandLine.Option;

/** The {@code --scale} option of every command. */
final class ScaleOption {
  @Option(names = "--scale", paramLabel = "F", description = "Multiplies the number of rows.")
  double factor = 1;

  double factor() {
    if (!Double.isFinite(factor) || factor <= 0) {
      throw new BigDiffException("--scale must be a number above 0, such as 0.1 or 10");
    }
    return factor;
  }
}
