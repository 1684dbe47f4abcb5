package dev.bigdiff.bench;

import dev.bigdiff.bench.sets.Subtraction;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description = "Checks the result of a subtraction, read from standard input in any order.")
final class VerifyCommand implements Callable<Integer> {
  @Mixin
  PipedWorkload workload = new PipedWorkload();

  @Override
  public Integer call() throws IOException {
    Subtraction subtraction = workload.subtraction();
    subtraction.verify(System.in);
    System.out.println("right: " + subtraction.answer());
    return 0;
  }
}
