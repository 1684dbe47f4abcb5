package dev.bigdiff.bench.harness;

import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A named problem, and the terms on which tools are timed at it.
 *
 * @param inputsName the same for workloads that read the same files
 * @param memory the limit for the tools, or null for their own defaults
 */
public record Workload(
    String name,
    String inputsName,
    Target target,
    @Nullable String memory,
    int runs,
    DoubleFunction<Problem> problems) {
  private static final int DEFAULT_RUNS = 3;

  public static Workload of(String name, Target target, DoubleFunction<Problem> problems) {
    return new Workload(name, name, target, null, DEFAULT_RUNS, problems);
  }

  /** The same inputs under another name. */
  public Workload renamed(String name) {
    return new Workload(name, inputsName, target, memory, runs, problems);
  }

  public Workload withMemory(String memory) {
    return new Workload(name, inputsName, target, memory, runs, problems);
  }

  public Workload withRuns(int runs) {
    return new Workload(name, inputsName, target, memory, runs, problems);
  }

  /** The problem with its number of rows multiplied by {@code scale}. */
  public Problem at(double scale) {
    return problems.apply(scale);
  }
}
