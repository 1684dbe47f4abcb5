package dev.bigdiff.bench;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.bench.sets.Subtraction;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments that name a subtraction to run through pipes, with no file of its own. */
final class PipedWorkload {
  @Parameters(index = "0", paramLabel = "WORKLOAD", description = "A subtraction, such as ids.")
  String name = "";

  @Mixin
  ScaleOption scale = new ScaleOption();

  Subtraction subtraction() {
    if (Suites.workload(name).at(scale.factor()) instanceof Subtraction subtraction) {
      return subtraction;
    }
    throw new BigDiffException("'" + name + "' is not a subtraction of sets; name one such as ids");
  }
}
