package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.command.Console;
import dev.bigdiff.command.Usage;
import dev.bigdiff.job.Option;
import dev.bigdiff.job.OptionGroup;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class HelpTest {
  private static RowsRun run(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(List.of(args), new Console(out, new PrintStream(err, true, UTF_8), 0, 0, false));
    return new RowsRun(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @Test
  void examplesComeFirstAndEveryOptionIsExplainedWithinEightyColumns() {
    for (Usage usage : Main.usages()) {
      RowsRun help = run(usage.name(), "--help");

      assertThat(help.status()).isZero();
      assertThat(help.out().lines().filter(line -> line.endsWith(":")).findFirst())
          .contains("Examples:");
      assertThat(help.out().lines()).allSatisfy(line -> assertThat(line).hasSizeLessThan(81));
      for (Option<?> option : usage.options()) {
        if (option.help() != null) {
          assertThat(help.out().replaceAll("\\s+", " "))
              .contains(usage.spelling(option) + " " + option.help());
        }
      }
      assertThat(run("help", usage.name())).isEqualTo(help);
    }
  }

  @Test
  void noGroupIsTooLongToTakeIn() {
    for (Usage usage : Main.usages()) {
      usage
          .groups()
          .forEach((group, options) -> assertThat(options)
              .as("%s of %s; move some to another OptionGroup", group, usage.name())
              .hasSizeLessThan(group == OptionGroup.GENERAL ? 10 : 16));
    }
  }

  @Test
  void theShortHelpFitsAScreen() {
    for (Usage usage : Main.usages()) {
      assertThat(run(usage.name(), "-h").out().lines()).hasSizeBetween(8, 30);
    }
    assertThat(run("rows", "-h").out()).contains("Keys and columns: --key --no-key");
    assertThat(run("--help").out().lines()).hasSizeLessThan(25);
  }

  @Test
  void marksTheOptionsThatHaveAFormForEachSide() {
    assertThat(run("rows", "--help").out())
        .contains("A double quote is always text. *\n", "Do not compare these columns.\n")
        .contains(Usage.SIDES_NOTE);
    assertThat(run("snapshot", "--help").out()).doesNotContain("*\n", Usage.SIDES_NOTE);
  }

  @Test
  void aMistakeIsMetWithItsCure() {
    run("rows", "a", "b", "--tolerence", "1").assertTrouble("did you mean --tolerance");
    run("rows", "a", "b", "--trim", "c").assertTrouble("--trim=a,b");
    run("rows", "a", "b", "--key", "--trim").assertTrouble("--key", "bigdiff rows --help");
    run("rows", "a").assertTrouble("RIGHT is missing; write bigdiff rows LEFT RIGHT");
    run("rows", "a", "b", "c").assertTrouble("'c' is an argument too many", "around a glob");
    run("rows", "a", "b", "--key").assertTrouble("--key needs a value, A,B");
    run("rows", "a", "b", "--quick", "--quick").assertTrouble("--quick is given twice");
    run("diff", "a", "b").assertTrouble("no command 'diff'; start with one of rows, sql");
  }

  @Test
  void theValueOfAnUnknownOptionIsNotRepeated() {
    for (RowsRun run : List.of(
        run("rows", "a", "b", "--password", "hunter2"), run("rows", "a", "b", "--pass=hunter2"))) {
      run.assertTrouble("there is no option --pass", "--password-env");
      assertThat(run.err()).doesNotContain("hunter2");
    }
  }
}
