package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bigdiff.command.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In arguments and output, {@code @} stands for the test's folder. */
class TextCommandsTest {
  @TempDir
  Path folder;

  private record Result(int status, String out, String err) {}

  private Result run(String command) {
    return run(command, 0);
  }

  private Result run(String command, int terminalColumns) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<String> words = Arrays.stream(command.split(" "))
        .map(word -> word.replace("@", folder + "/"))
        .toList();
    int status = Main.run(
        words, new Console(out, new PrintStream(err, true, UTF_8), terminalColumns, 0, true));
    return new Result(
        status,
        out.toString(UTF_8).replace(folder + "/", ""),
        err.toString(UTF_8).replace(folder + "/", ""));
  }

  private void write(String... namesAndTexts) throws IOException {
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      Path file = folder.resolve(namesAndTexts[i]);
      Files.createDirectories(file.getParent());
      Files.writeString(file, namesAndTexts[i + 1]);
    }
  }

  @Test
  void theStatusSaysEqualDifferentOrTrouble() throws IOException {
    write("a", "one\ntwo\n", "b", "one\n2\n");
    assertThat(run("text @a @a")).isEqualTo(new Result(0, "", ""));
    assertThat(run("text -u -u -U0 -L old @a @b"))
        .isEqualTo(new Result(1, "--- old\n+++ b\n@@ -2 +2 @@\n-two\n+2\n", ""));
    assertThat(run("text -q @a @b")).isEqualTo(new Result(1, "Files a and b differ\n", ""));
    assertThat(run("text --format json @a @none"))
        .isEqualTo(new Result(
            2, "", "bigdiff: cannot read none: no such file or folder; check the path\n"));
    assertThat(run("text -N @none @b").out()).startsWith("--- /dev/null\n+++ b\n@@ -0,0 +1,2 @@\n");
    assertThat(run("text -y --stat @a @b").status()).isEqualTo(2);
  }

  @Test
  void theFlagsOfDiffIgnoreWhatTheySay() throws IOException {
    write("a", "One two\nend\n", "b", "one  two\r\n\nend\n");
    assertThat(run("text -iwB @a @b").status()).isZero();
    assertThat(run("text -qibB @a @b").status()).isZero();
    assertThat(run("text -iB --strip-trailing-cr @a @b").status()).isEqualTo(1);
  }

  @Test
  void binaryFilesAreNamedNotDumped() throws IOException {
    write("a", "x\0y", "b", "x\0z");
    assertThat(run("text @a @b")).isEqualTo(new Result(1, "Binary files a and b differ\n", ""));
    assertThat(run("text -a @a @b").out()).contains("+x\0z");
    assertThat(run("merge @a @b @a").err()).contains("a is a binary file");
  }

  @Test
  void columnsLineUpAndWrapWideCharacters() throws IOException {
    write("a", "same\n我们明天去北京开会\ngone\n", "b", "same\n我们明天去上海开会\n");
    assertThat(run("text -y -W 33 @a @b").out()).endsWith("""
        1 same            1 same
        2 我们明天去北  | 2 我们明天去上
          京开会        |   海开会
        3 gone          <
        """);
    assertThat(run("text --word-diff @a @b").out())
        .endsWith(" same\n~我们明天去[-北京-]{+上海+}开会\n-gone\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-u", "-y", "--char-diff", "--stat", "-q", "--format=json", "--format=deltas"})
  void aTerminalIsNeverSentUsersControlCharacters(String view) throws IOException {
    write(
        "l/\u001b]0;x",
        "a\u001b[2J\u009b\n",
        "r/\u001b]0;x",
        "b\u001b[2J\u009b\n",
        "r/\u001b[2J",
        "");
    Result result = run("text --color=never " + view + " @l @r", 80);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isNotEmpty().doesNotContain("\u001b", "\u009b");
  }

  @Test
  void aTerminalGetsChangedWordsInColour() throws IOException {
    write("a", "the old one\n", "b", "the new one\n");
    assertThat(run("text --color @a @b", 80).out())
        .contains("\u001b[7;31mold\u001b[0m", "\u001b[7;32mnew\u001b[0m");
  }

  @Test
  void deltasAreListedForPeopleAndPrograms() throws IOException {
    write("a", "p\nq\nr\n", "b", "p\nN\nq\n");
    assertThat(run("text --format deltas @a @b").out())
        .isEqualTo("insert left=2,0 right=2,1\ndelete left=3,1 right=4,0\n");
    JsonNode json = new ObjectMapper().readTree(run("text --format json @a @b").out());
    assertThat(json.get("equal").asBoolean()).isFalse();
    assertThat(json.at("/deltas/0"))
        .hasToString(
            "{'kind':'insert','left':{'line':2,'count':0,'lines':[]},'right':{'line':2,'count':1,'lines':['N']}}"
                .replace('\'', '"'));
    assertThat(new ObjectMapper()
            .readTree(run("text --format json @a @a").out())
            .get("equal")
            .asBoolean())
        .isTrue();
  }

  @Test
  void theDiffOfTwoFoldersPatchesOneIntoTheOther() throws IOException {
    write("l/f", "1\n", "l/old/x", "x\n", "l/skip.o", "1", "l/kind", "file\n");
    write("r/f", "2\n", "r/empty", "", "r/skip.o", "2", "r/kind/y", "y\n");
    assertThat(run("text -rq -x *.o @l @r").out()).isEqualTo("""
        Only in r: empty
        Files l/f and r/f differ
        Not both files or both folders: l/kind and r/kind
        Only in l: old
        """);
    assertThat(run("text -N --stat -x *.o @l @r").out())
        .contains(" f      | 2 +-\n")
        .endsWith(" 5 files changed, 2 insertions(+), 3 deletions(-)\n");
    write("patch", run("text -ruN -x *.o @l @r").out());
    assertThat(run("patch --dry-run @l @patch").out())
        .startsWith("would patch empty\nwould patch f\n");
    assertThat(run("patch -p1 -s @l @patch")).isEqualTo(new Result(0, "", ""));
    assertThat(run("text -x *.o @l @r")).isEqualTo(new Result(0, "", ""));
    assertThat(run("patch -R @l @patch").status()).isZero();
    assertThat(folder.resolve("l/old/x")).hasContent("x");
  }

  @Test
  void aFailedPatchNamesItsHunksAndWritesNothing() throws IOException {
    write("f", "new\nA\nb\nc\n", "patch", "--- f\n+++ f\n@@ -1,3 +1,3 @@\n a\n-b\n+X\n c\n");
    Result failed = run("patch @f @patch -o @out");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err())
        .contains("f: hunk 1 failed at line 1", "--fuzz 1", "nothing was changed");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(run("patch --fuzz 1 @f @patch -o -"))
        .isEqualTo(new Result(
            0, "new\nA\nX\nc\n", "bigdiff: f: hunk 1 applies at line 2, offset 1, fuzz 1\n"));
  }

  @Test
  void aMergeMayReplaceOursAndSaysWhenItConflicts() throws IOException {
    write("base", "a\nb\nc\n", "ours", "A\nb\nc\n", "theirs", "a\nb\nC\n", "other", "Z\nb\nc\n");
    assertThat(run("merge @base @ours @other"))
        .isEqualTo(new Result(
            1,
            "<<<<<<< ours\nA\n=======\nZ\n>>>>>>> other\nb\nc\n",
            "bigdiff: 1 conflict left between markers\n"));
    assertThat(run("merge --theirs @base @ours @other")).isEqualTo(new Result(0, "Z\nb\nc\n", ""));
    assertThat(run("merge @base @ours @theirs -o @ours")).isEqualTo(new Result(0, "", ""));
    assertThat(folder.resolve("ours")).hasContent("A\nb\nC\n");
  }

  @Test
  void aMergeNamesLineEndsAsTheCauseOfItsConflicts() throws IOException {
    write(
        "base",
        "a\nb\nc\n",
        "ours",
        "A\nb\nc\n",
        "theirs",
        "a\r\nb\r\nC\r\n",
        "other",
        "Z\r\nb\r\nc\r\n");

    assertThat(run("merge @base @ours @theirs").err())
        .contains("1 conflict", "--strip-trailing-cr");
    assertThat(run("merge --strip-trailing-cr @base @ours @theirs"))
        .isEqualTo(new Result(0, "A\nb\nC\r\n", ""));
    assertThat(run("merge --strip-trailing-cr @base @ours @other").err())
        .isEqualTo("bigdiff: 1 conflict left between markers\n");
  }
}
