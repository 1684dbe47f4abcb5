package dev.bigdiff.cli;

import dev.bigdiff.base.BigDiffException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** {@code bigdiff text}. */
final class TextCommand implements Command {
  @Override
  public String name() {
    return "text";
  }

  @Override
  public String purpose() {
    return "Show the lines that differ between two files or two folders.";
  }

  @Override
  public void define(CommandSpec spec) {
    spec.usageMessage()
        .description(
            purpose(),
            "",
            "  bigdiff text old.c new.c",
            "  bigdiff text -y -U 2 old.md new.md",
            "  bigdiff text -N -x '*.class' old/ new/ > changes.patch",
            "")
        .footer("", "Exit status: 0 equal, 1 different, 2 trouble.");
    Arguments.addOperand(
        spec, "LEFT", "The old text: a file, folder, pipe, or - for standard input.");
    Arguments.addOperand(spec, "RIGHT", "The new text.");
    spec.addOption(OptionSpec.builder("--color")
        .type(String.class)
        .paramLabel("WHEN")
        .description("auto (the default), never, or always, as for less -R.")
        .preprocessor((pending, command, option, parsing) -> {
          // As with diff, a bare --color must not take the next word for its value.
          if (!"=".equals(parsing.get("separator"))) {
            pending.push("auto");
          }
          return false;
        })
        .build());
    TextArguments.addOptions(spec, TextOptions.OPTIONS);
  }

  @Override
  public int run(ParseResult arguments, Console console) {
    TextOptions options = Arguments.apply(arguments, TextOptions.OPTIONS, new TextOptions());
    options.colour(arguments.matchedOptionValue("--color", "auto"));
    String left = Arguments.operand(arguments, 0);
    String right = Arguments.operand(arguments, 1);
    TextArguments.refuseTwoStandardInputs(left, right);
    TextComparison comparison = new TextComparison(options);
    boolean folders = (isFolder(left) && (isFolder(right) || comparison.isAbsent(right)))
        || (isFolder(right) && comparison.isAbsent(left));
    if (options.labels.size() > (folders ? 0 : 2)) {
      throw new BigDiffException(
          "--label names each of two files, so give it at most twice, and not with folders");
    }
    for (String operand : List.of(left, right)) {
      if (!operand.equals(TextArguments.STANDARD_STREAM)
          && !options.absentIsEmpty
          && Files.notExists(Path.of(operand))) {
        throw BigDiffException.reading(operand, new NoSuchFileException(operand));
      }
    }
    options.print(console, left, right, folders, printer -> {
      if (folders) {
        comparison.compareFolders(Path.of(left), Path.of(right), printer);
      } else {
        comparison.compareFiles(fileIn(left, right), fileIn(right, left), printer);
      }
    });
    return comparison.foundDifference() ? DIFFERENT : EQUAL;
  }

  private static boolean isFolder(String operand) {
    return !operand.isEmpty() && Files.isDirectory(Path.of(operand));
  }

  /** As with diff, a folder against a file stands for its file of the same name. */
  private static String fileIn(String operand, String other) {
    return isFolder(operand) && Files.isRegularFile(Path.of(other))
        ? Path.of(operand).resolve(Path.of(other).getFileName()).toString()
        : operand;
  }
}
