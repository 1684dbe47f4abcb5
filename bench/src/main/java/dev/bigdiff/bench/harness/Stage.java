package dev.bigdiff.bench.harness;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a contender works. {@code output} and {@code temp} are empty before each run.
 *
 * @param memory the limit, such as {@code 512M}, or null for the tool's default
 */
public record Stage(
    Path inputs, Path output, Path temp, @Nullable String memory) {
  /** The file that receives the contender's standard output. */
  public Path standardOutput() {
    return output.resolve("stdout");
  }

  /** The options that hold a heavy command of bigdiff to this stage. */
  public List<String> bigdiffLimits() {
    return memory == null
        ? List.of("--temp", temp.toString())
        : List.of("--temp", temp.toString(), "--memory", memory);
  }
}
