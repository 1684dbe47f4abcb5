package dev.bigdiff.bench;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.bench.text.PairsCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bin/bench}. */
@Command(
    name = "bench",
    description = "Generates workloads with known answers, and times bigdiff beside its peers.",
    subcommands = {
      RunCommand.class,
      GenerateCommand.class,
      EmitCommand.class,
      VerifyCommand.class,
      PairsCommand.class
    })
public final class Bench {
  private static final int TROUBLE = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Bench() {}

  public static void main(String[] arguments) {
    CommandLine commands = new CommandLine(new Bench())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler((failure, command, parsed) -> {
          if (failure instanceof BigDiffException) {
            System.err.println("bench: " + failure.getMessage());
          } else {
            failure.printStackTrace();
          }
          return TROUBLE;
        });
    commands
        .getCommandSpec()
        .usageMessage()
        .footer("%nSuites and their workloads:%n" + Suites.describe());
    System.exit(commands.execute(arguments));
  }
}
