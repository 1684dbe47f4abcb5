package dev.bigdiff.bench;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.bench.data.Side;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "emit", description = "Writes one side of a subtraction to standard output.")
final class EmitCommand implements Callable<Integer> {
  enum Operand {
    A,
    B
  }

  @Mixin
  PipedWorkload workload = new PipedWorkload();

  @Parameters(index = "1", paramLabel = "a|b", description = "The side.")
  Operand operand = Operand.A;

  @Override
  public Integer call() {
    // System.out would hide a closed pipe, and billions of lines would be made for nobody.
    try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
      workload.subtraction().emit(operand == Operand.A ? Side.LEFT : Side.RIGHT, out);
    } catch (IOException e) {
      throw new BigDiffException(
          "cannot write to standard output: " + BigDiffException.reason(e), e);
    }
    return 0;
  }
}
