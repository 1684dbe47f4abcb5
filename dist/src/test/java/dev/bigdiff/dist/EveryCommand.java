package dev.bigdiff.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.cli.Main;
import dev.bigdiff.command.Usage;
import java.nio.file.Path;

/** Checks that a launcher runs every command, through {@code every-command.sh}. */
final class EveryCommand {
  private EveryCommand() {}

  /** {@code prefix} is a command to run it under, or empty. */
  static void runs(Shell shell, String prefix, Path launcher, Path examples) {
    shell.require("zstd");
    // Another user may be unable to read the checkout.
    String ran = shell.output(
        prefix + " bash -c \"$(cat \"$CHECKOUT/dist/src/test/every-command.sh\")\" - \"$@\"",
        launcher,
        examples);
    assertThat(ran.lines().distinct())
        .as("each command needs a line in dist/src/test/every-command.sh")
        .containsExactlyInAnyOrderElementsOf(
            Main.usages().stream().map(Usage::name).toList());
  }
}
