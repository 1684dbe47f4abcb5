package dev.bigdiff.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextDiffTest {
  private final Differ differ = Differ.standard();

  @TempDir
  Path folder;

  @Test
  void aMissingNewlineIsMarked() {
    String patch = differ.compare("k", "k\n").unified().toString();
    assertThat(patch)
        .isEqualTo("--- left\n+++ right\n@@ -1 +1 @@\n-k\n\\ No newline at end of file\n+k\n");
    assertThat(Patch.parse(patch).applyTo("k")).isEqualTo("k\n");
  }

  @Test
  void aSideWithoutLinesIsNumberedByTheLineBefore() {
    assertThat(differ.compare("", "z\n").unified().toString()).endsWith("\n@@ -0,0 +1 @@\n+z\n");
    assertThat(
            differ.compare("p\nq\n", "p\nN\nq\n").unified().withContext(0).withLabels("x", "y\nz"))
        .hasToString("--- x\n+++ \"y\\nz\"\n@@ -1,0 +2 @@\n+N\n");
  }

  @Test
  void hunksJoinWhereTheirContextTouches() {
    TextDiff diff = differ.compare(Samples.lines("abcdefgh"), Samples.lines("aBcdefGh"));
    assertThat(diff.hunks(1))
        .extracting(Hunk::header)
        .containsExactly("@@ -1,3 +1,3 @@", "@@ -6,3 +6,3 @@");
    assertThat(diff.hunks(2)).extracting(Hunk::header).containsExactly("@@ -1,8 +1,8 @@");
    assertThat(diff.hunks(TextDiff.WHOLE_FILE)).isEqualTo(diff.hunks(2));
    assertThat(differ.compare("a\n", "a\n").unified()).hasToString("");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CASE | 'Straße ÉA\n' | 'STRAßE éa\n' | 'strasse éa\n'",
        "ALL_SPACE | 'a b\n' | ' \tab \r\n' | 'a\nb\n'",
        "SPACE_CHANGE | ' a b\n' | '\t a  b ' | 'a b\n'",
        "TRAILING_SPACE | 'a b\n' | 'a b \t\r\n' | 'a  b\n'",
        "TRAILING_CR | 'a\nb\n' | 'a\r\nb\r\n' | 'a\nb'",
        "BLANK_LINES | 'a\nb\n' | '\na\n\r\n\nb\n' | 'a\n \nb\n'"
      })
  void eachRuleIgnoresOneKindOfDifference(Ignore rule, String text, String same, String other) {
    assertThat(differ.compare(text, same).isEqual()).isFalse();
    assertThat(differ.ignoring(rule).compare(text, same).unified()).hasToString("");
    assertThat(differ.ignoring(rule).compare(text, other).isEqual()).isFalse();
  }

  @Test
  void ignoringCaseKeepsInvalidBytesApart() {
    assertThat(differ
            .ignoring(Ignore.CASE)
            .compare(Samples.bytes("a\u00fe\n"), Samples.bytes("A\u00ff\n"))
            .deltas())
        .hasSize(1);
  }

  @Test
  void ignoredBlankLinesStayInTheHunksOfOtherChanges() {
    String left = Samples.lines("abcdefghijk");
    TextDiff diff =
        differ.ignoring(Ignore.BLANK_LINES).compare(left, "\n" + left.replace("j\nk", "\nj\nK"));
    assertThat(diff.deltas()).hasSize(1);
    assertThat(diff.unified().withContext(1).toString())
        .endsWith("right\n@@ -9,3 +10,4 @@\n i\n+\n j\n-k\n+K\n");
  }

  @Test
  void filesAndStreamsLargerThanTheMemoryLimitGiveTheSameDiff() throws IOException {
    String filler = "x".repeat(400);
    String left = Samples.numbered(40_000, i -> i + (i == 777 ? filler.repeat(900) : filler));
    String right = Samples.numbered(40_100, i -> i % 97 == 5 ? "edited" : i + filler) + "end";
    Limits limits = Limits.defaults().withMemory(12 << 20).withThreads(3).withTemp(folder);
    try (Text file = Text.open(Files.writeString(folder.resolve("left"), left), limits);
        Text stream = Text.read(new ByteArrayInputStream(right.getBytes(UTF_8)), "right", limits)) {
      String patch = differ
          .withLimits(limits)
          .compare(file.named("left"), stream)
          .unified()
          .toString();
      assertThat(patch).isEqualTo(differ.compare(left, right).unified().toString());
      assertThat(Samples.patched(Patch.parse(patch), file)).isEqualTo(right.getBytes(UTF_8));
    }
  }

  @Test
  void tooManyOrTooLongLinesAreRefused() throws IOException {
    Limits limits = Limits.defaults().withMemory(1 << 20);
    assertThatThrownBy(
            () -> differ.withLimits(limits).compare("a\n".repeat(50_000), "b\n".repeat(50_000)))
        .isInstanceOf(BigDiffException.class)
        .hasMessageContaining("raise --memory");
    try (Text text = Text.open(
        Files.writeString(folder.resolve("long"), "a\n" + "x".repeat(2_000_000)), limits)) {
      assertThatThrownBy(text::lineCount).hasMessageContaining("long line 2");
    }
  }

  @Test
  void listsCompareByKeyOrByTest() {
    List<String> left = Arrays.asList("a", null, "b", "c");
    ListDiff<String> diff = differ.compareBy(
        left,
        Arrays.asList("A", null, "x", "C"),
        text -> String.valueOf(text).toLowerCase(Locale.ROOT));
    assertThat(diff.deltas()).containsExactly(new Delta(2, 3, 2, 3));
    assertThat(diff.applyTo(left)).containsExactly("a", null, "x", "c");
    assertThat(diff.reversed().applyTo(diff.applyTo(left))).isEqualTo(left);
    assertThatThrownBy(() -> diff.applyTo(List.of("a", "b", "z"))).hasMessageContaining("index 2");

    ListDiff<Double> near = differ.compare(
        List.of(1.0, 2.0, 3.0), List.of(1.05, 2.96), (x, y) -> Math.abs(x - y) < 0.1);
    assertThat(near.deltas())
        .extracting(Delta::kind, near::removed)
        .containsExactly(tuple(Delta.Kind.DELETE, List.of(2.0)));
  }

  @Test
  void foldersAreWalkedInOrderWithoutExcludedNamesOrLoops() throws IOException {
    Path left = Samples.writeTree(
        folder.resolve("l"), Map.of("b/x", "", "a.o", "", "c", "", "b/skip/y", ""));
    Path right = Samples.writeTree(folder.resolve("r"), Map.of("b/x", "", "c/d", ""));
    Files.createSymbolicLink(right.resolve("b/up"), Path.of(".."));
    List<String> seen = new ArrayList<>();
    Folders.walk(
        left,
        right,
        List.of("*.o", "b/skip/"),
        pair -> seen.add(pair.name() + " " + pair.leftKind() + " " + pair.rightKind()));
    assertThat(seen)
        .containsExactly(
            "b FOLDER FOLDER",
            "b/up ABSENT OTHER",
            "b/x FILE FILE",
            "c FILE FOLDER",
            "c/d ABSENT FILE");
  }
}
