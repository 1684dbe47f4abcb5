package dev.bigdiff.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.cli.Main;
import dev.bigdiff.command.Usage;
import dev.bigdiff.job.Option;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive's man pages and completions, in the programs that read them. */
class ShareFolderTest {
  private final Shell shell =
      Shell.inNewFolder("share").with("SHARE", Builds.UNPACKED.get().resolve("share"));

  @Test
  void eachManPageIsWellFormedAndSaysWhatTheHelpSays() {
    shell.require("mandoc");
    assertThat(shell.output("mandoc -T lint -W warning \"$SHARE\"/man/man1/*")).isEmpty();
    for (Usage command : Main.usages()) {
      String page = manPage("bigdiff-" + command.name());
      command.examples().forEach(example -> assertThat(page).contains(example.line()));
      for (Option<?> option :
          command.groups().values().stream().flatMap(List::stream).toList()) {
        assertThat(page).contains(command.spelling(option) + " " + option.help());
      }
      assertThat(manPage("bigdiff")).contains(command.name() + " " + command.purpose());
    }
  }

  private String manPage(String name) {
    return shell
        .output("mandoc -T utf8 -O width=999 \"$SHARE/man/man1/$1.1\"", name)
        .replaceAll(".\b", "")
        .replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void completesCommandsOptionsAndTheirValues(String program) {
    shell.require(program);

    assertThat(complete(program, "bigdiff sn")).contains("snapshot");
    assertThat(complete(program, "bigdiff help me")).contains("merge");
    assertThat(complete(program, "bigdiff set sub")).contains("subtract");
    assertThat(complete(program, "bigdiff rows a b --tol")).contains("--tolerance");
    assertThat(complete(program, "bigdiff rows text --right-z")).contains("--right-zone");
    assertThat(complete(program, "bigdiff text --algorithm pa")).contains("patience");
    assertThat(complete(program, "bigdiff rows --format=ce")).contains("cells");
    assertThat(complete(program, "bigdiff merge --tol")).doesNotContain("--tolerance");
    // bash is told to complete the names of files itself.
    if (!program.equals("bash")) {
      shell.output("touch orders.csv");
      assertThat(complete(program, "bigdiff rows ord")).contains("orders.csv");
      assertThat(complete(program, "bigdiff set unique a -o ord")).contains("orders.csv");
    }
  }

  private String complete(String program, String line) {
    String script = switch (program) {
      case "bash" -> """
          . "$SHARE/bash-completion/completions/bigdiff"
          read -ra COMP_WORDS <<<"${1/=/ = }"
          COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
          _bigdiff || :
          echo "${COMPREPLY[*]}"
          """;
      case "zsh" ->
        "TERM=vt100 timeout 60 zsh -f \"$CHECKOUT/dist/src/test/complete.zsh\" \"$SHARE/zsh/site-functions\" \"$1\"";
      default ->
        "fish --no-config -c 'source $SHARE/fish/vendor_completions.d/bigdiff.fish; complete -C $argv[1]' \"$1\"";
    };
    return shell.output(script, line);
  }
}
