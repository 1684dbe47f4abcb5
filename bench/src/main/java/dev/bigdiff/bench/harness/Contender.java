package dev.bigdiff.bench.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One tool's way to solve a problem: a process, the status it must end with, and a check. */
public record Contender(String tool, List<String> command, int exitStatus, Check check) {
  static final String BIGDIFF = "bigdiff";

  /** The launcher of this checkout, as a user would run it. */
  public static Contender bigdiff(List<String> arguments, int exitStatus, Check check) {
    Path launcher = Path.of(System.getProperty("bigdiff.checkout", "."), "bin", BIGDIFF);
    return new Contender(BIGDIFF, join(List.of(launcher.toString()), arguments), exitStatus, check);
  }

  /** A program in a new JVM of the JDK that runs this one. */
  public static Contender java(String tool, List<String> arguments, Check check) {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return new Contender(tool, join(List.of(java.toString()), arguments), 0, check);
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
