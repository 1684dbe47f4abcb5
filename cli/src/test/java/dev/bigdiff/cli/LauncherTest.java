package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher, in a shell, from the top of the checkout. */
class LauncherTest {
  private static final String EXAMPLE =
      "bin/bigdiff rows examples/old.csv examples/new.csv --key sku";

  @TempDir
  Path folder;

  private Process start(String script) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-c", script).directory(RowsRun.CHECKOUT.toFile());
    builder.environment().put("T", folder.toString());
    builder.environment().put("TERM", "xterm");
    builder.environment().remove("NO_COLOR");
    return builder.start();
  }

  private RowsRun shell(String script) throws Exception {
    Process process = start(script);
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new RowsRun(process.waitFor(), out, err);
  }

  @Test
  void readsPipesInAnyLocale() throws Exception {
    String twoMembers =
        "(head -2 examples/old.csv | gzip; sleep 0.3; tail -n +3 examples/old.csv | gzip)";
    assertThat(
            shell(twoMembers + " | bin/bigdiff rows - <(cat examples/old.csv)").verdict())
        .isEqualTo("Equal: 5 rows");
    assertThat(shell(
                "f=$T/$(printf '\\303\\251'); cp examples/old.csv $f; LC_ALL=C bin/bigdiff rows $f $f; rm $f")
            .verdict())
        .isEqualTo("Equal: 5 rows");
  }

  @Test
  void whatFollowsAResultOnStandardOutputDoesNotOverwriteIt() throws Exception {
    RowsRun run = shell("printf 'k,v\\n1,a\\n' >$T/a; printf 'k,v\\n1,b\\n' >$T/b;"
        + " bin/bigdiff rows $T/a $T/b --key k --out $T/out >/dev/null;"
        + " { bin/bigdiff apply $T/a $T/out -o -; echo end; } >$T/log; cat $T/log");

    assertThat(run.out()).as(run.err()).isEqualTo("k,v\n1,b\nend\n");
  }

  @Test
  void coloursOnlyATerminalAndHonoursNoColor() throws Exception {
    Assumptions.assumeTrue(
        shell("script -qc true /dev/null").status() == 0, "skipped: needs util-linux's script");
    assertThat(shell("script -qc '" + EXAMPLE + "' /dev/null").out()).contains("\033[31m");
    assertThat(shell("NO_COLOR=1 script -qc '" + EXAMPLE + "' /dev/null").out())
        .contains("Different")
        .doesNotContain("\033[3");
  }

  @Test
  void aFullDiskIsTroubleAndLeavesNothing() throws Exception {
    String inputs =
        "bin/bigdiff --version >/dev/null; seq 200000 >$T/a; echo 1 >$T/b; ulimit -f 100; ";
    shell(inputs + "bin/bigdiff rows $T/a $T/b --out $T/out")
        .assertTrouble("removed.csv", "make room");
    shell(inputs + "cat $T/a 2>/dev/null | bin/bigdiff rows - $T/b --temp $T")
        .assertTrouble("temporary folder", "--temp");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aStoppedRunLeavesNothing() throws Exception {
    Process process = start("exec bin/bigdiff rows - examples/old.csv --temp $T --out $T/out");
    // More than the sample holds, so that the scan begins and the output's draft appears.
    process.getOutputStream().write(("sku,item\n" + "1,tea\n".repeat(900_000)).getBytes(UTF_8));
    process.getOutputStream().flush();
    for (int tries = 0; tries < 600 && folder.toFile().list().length == 0; tries++) {
      Thread.sleep(50);
    }
    assertThat(folder).isNotEmptyDirectory();

    process.toHandle().destroy();

    assertThat(process.waitFor()).isGreaterThan(128);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aClosedPipeIsQuiet() throws Exception {
    RowsRun run = shell("bin/bigdiff rows <(seq 100000) <(echo 1) --format pairs | head -1");
    assertThat(run).isEqualTo(new RowsRun(0, "change,1_left,1_right\n", ""));
  }

  @Test
  void saysWhatIsMissing() throws Exception {
    shell("BIGDIFF_JAVA_HOME=$T " + EXAMPLE).assertTrouble("not a JDK 17");
  }

  @Test
  void aJvmThatCannotStartIsNeverTakenForADifference() throws Exception {
    shell("BIGDIFF_JAVA_OPTIONS=-XX:+UseG1GC " + EXAMPLE).assertTrouble("the JVM cannot start");
    assertThat(shell("JAVA_TOOL_OPTIONS=-XX:+UseG1GC " + EXAMPLE).verdict())
        .startsWith("Different");
  }

  @Test
  void aChangeThatDwarfsItsRowsStaysInsideTheLimit() throws Exception {
    for (String value : List.of("a", "b")) {
      Files.writeString(folder.resolve(value), "k".repeat(100_000) + ("," + value).repeat(2000));
    }
    assertThat(shell(
                "bin/bigdiff rows $T/a $T/b --no-header --key 1 --format cells --memory 256M | wc -l")
            .out()
            .strip())
        .isEqualTo("2001");
  }

  @Test
  void anOutputThatNamesStandardOutputKeepsWhatTheShellAppendsTo() throws Exception {
    shell(
        "echo a >$T/a; echo keep >$T/log; bin/bigdiff merge $T/a $T/a $T/a -o /dev/stdout >>$T/log");
    assertThat(folder.resolve("log")).hasContent("keep\na");
  }
}
