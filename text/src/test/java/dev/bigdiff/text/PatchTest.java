package dev.bigdiff.text;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.BigDiffException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatchTest {
  private static final String B_TO_X = "--- f\n+++ f\n@@ -1,3 +1,3 @@\n a\n-b\n+X\n c\n";

  @TempDir
  Path folder;

  private static List<PatchResult.Note> notes(Patch patch, String target) throws IOException {
    return patch.applyTo(Text.of(target), OutputStream.nullOutputStream()).notes();
  }

  @Test
  void aHunkAppliesAtTheNearestOffset() throws IOException {
    Patch patch = Patch.parse(B_TO_X);
    assertThat(patch.applyTo("new\na\nb\nc\n")).isEqualTo("new\na\nX\nc\n");
    assertThat(notes(patch, "new\na\nb\nc\n"))
        .extracting(PatchResult.Note::offset)
        .containsExactly(1);
    Patch lower = Patch.parse(B_TO_X.replace("1,3", "6,3"));
    assertThat(lower.applyTo(Samples.lines("abcabc...abc")))
        .isEqualTo(Samples.lines("abcaXc...abc"));
    assertThat(lower.applyTo(Samples.lines("abc...abc"))).isEqualTo(Samples.lines("abc...aXc"));
  }

  @Test
  void aHunkFromTheEndOfAFileGoesToTheEndIfItFits() {
    Patch patch = Patch.parse("@@ -1,2 +1,3 @@\n x\n y\n+N\n");
    assertThat(patch.applyTo(Samples.lines("xy.xy"))).isEqualTo(Samples.lines("xy.xyN"));
    assertThat(patch.applyTo(Samples.lines("xy."))).isEqualTo(Samples.lines("xyN."));
  }

  @Test
  void anInsertionKeepsItsPlaceAfterAnIgnoredBlankLine() {
    TextDiff diff =
        Differ.standard().ignoring(Ignore.BLANK_LINES).compare("a\n\nb\nc\n", "a\nb\nN\nM\nc\n");
    String gnu = "--- f\t2020-01-02 03:04:05 +0000\n+++ g\n@@ -3,0 +3,2 @@\n+N\n+M\n";
    for (String patch : List.of(diff.unified().withContext(0).toString(), gnu)) {
      assertThat(Patch.parse(patch).applyTo("a\n\nb\nc\n")).isEqualTo("a\n\nb\nN\nM\nc\n");
    }
  }

  @Test
  void aFileCutInsideAnAddedLineIsRefused() {
    String cut = "@@ -1 +1 @@\n-a\n+hel";
    assertThatThrownBy(() -> Patch.parse(Text.of(cut)))
        .hasMessageContaining("ends inside this line");
    assertThat(Patch.parse(cut).applyTo("a\n")).isEqualTo("hel\n");
  }

  @Test
  void aConversionOfLineEndsIsNeverDroppedSilently() {
    Patch patch = Patch.parse("@@ -1 +1 @@\n-a\n+a\r\n");
    assertThat(patch.applyTo("a\n")).isEqualTo("a\r\n");
    for (String target : List.of("a", "a\r\n")) {
      assertThatThrownBy(() -> patch.applyTo(target)).hasMessageContaining("converts line ends");
    }
  }

  @Test
  void differingContextNeedsFuzz() {
    assertThatThrownBy(() -> Patch.parse(B_TO_X).applyTo("A\nb\nc\n"))
        .hasMessageContainingAll("hunk 1 failed at line 1", "--fuzz 1");
    assertThat(Patch.parse(B_TO_X).withFuzz(1).applyTo("A\nb\nc\n")).isEqualTo("A\nX\nc\n");
    assertThatThrownBy(() -> Patch.parse(B_TO_X).withFuzz(9).applyTo("a\nB\nc\n"))
        .hasMessageContaining("does not have");
  }

  @ParameterizedTest
  @CsvSource({"abc, aXc", "abc, abcd", "abc, Nabc", "abc, NabcZ"})
  void applyingTwiceFails(String left, String right) {
    Unified unified =
        Differ.standard().compare(Samples.lines(left), Samples.lines(right)).unified();
    assertThatThrownBy(() -> Patch.parse(unified.toString()).applyTo(Samples.lines(right)))
        .hasMessageContaining("applied already");
  }

  @Test
  void javaDiffUtilsNumbersAnInsertionByTheLineAfter() {
    for (String header : List.of("@@ -1,0 +2 @@", "@@ -1,0 +2,1 @@", "@@ -2,0 +2,1 @@")) {
      assertThat(Patch.parse("--- a\n+++ b\n" + header + "\n+N\n").applyTo("p\nq\n"))
          .isEqualTo("p\nN\nq\n");
    }
  }

  @Test
  void aPatchSavedInAnotherWayAppliesAlike() throws IOException {
    List<byte[]> forms = List.of(
        B_TO_X.replace("\n", "\r\n").getBytes(UTF_8),
        ("\uFEFF" + B_TO_X).getBytes(UTF_8),
        ("\uFEFF" + B_TO_X.replace("\n", "\r\n")).getBytes(UTF_16LE),
        B_TO_X.stripTrailing().getBytes(UTF_8),
        ("Please apply:\n\n" + B_TO_X + "-- \n2.39\n\n").getBytes(UTF_8),
        B_TO_X.substring(B_TO_X.indexOf('@')).getBytes(UTF_8));
    for (byte[] form : forms) {
      assertThat(Patch.parse(Text.of(form)).applyTo("a\nb\nc\n")).isEqualTo("a\nX\nc\n");
    }
  }

  @Test
  void aTargetKeepsItsOwnLineEndsAndByteOrderMark() {
    assertThat(Patch.parse(B_TO_X).applyTo("\uFEFFa\r\nb\r\nc")).isEqualTo("\uFEFFa\r\nX\r\nc");
    Patch both = Patch.parse("@@ -1,2 +1,2 @@\n-a\n-b\n+X\n+Y\n");
    assertThat(both.applyTo("\uFEFFa\r\nb")).isEqualTo("\uFEFFX\r\nY");
    assertThat(Patch.parse("@@ -1 +1 @@\n-\uFEFFa\r\n+\uFEFFX\r\n").applyTo("a\n"))
        .isEqualTo("X\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'1c1\n< a\n---\n> b\n' | holds no unified diff",
        "'@@ -1,3 +1,3 @@\n a\n-b\n' | line 1: the patch ends inside this hunk",
        "'@@ -1 +1 @@\n-a\n+b\n+c\n' | line 1: this hunk's lines do not match",
        "'@@ -1 +1 @@\n-a\n+b\n\n-c\n+d\n' | line 1: this hunk's lines do not match",
        "'@@ -1,2 +1,2 @@\n-a\nb\n' | line 3: expected a line of the hunk",
        "'@@ -99999999999 +1 @@\n' | line 1: expected a hunk header",
        "'--- a\n+++ b\n' | no hunk follows",
        "'@@ -1 +1 @@\n-a\n+b\nwrapped\n@@ -5 +5 @@\n-a\n+b\n' | line 5: this hunk is cut off",
        "'Binary files a/x and b/x differ\n' | binary file",
        "'diff --git a/l b/l\nnew file mode 120000\n' | not that of a plain file"
      })
  void aBrokenPatchIsRefusedWithItsLine(String patch, String message) {
    assertThatThrownBy(() -> Patch.parse(patch))
        .isInstanceOf(BigDiffException.class)
        .hasMessageContaining(message);
  }

  @Test
  void differingSpaceOrLineEndsAreNamedAsTheCause() {
    Patch patch = Patch.parse(B_TO_X);
    assertThatThrownBy(() -> patch.applyTo("a \nb\t\nc\n")).hasMessageContaining("-Z allows");
    assertThat(patch.ignoringTrailingSpace().applyTo("new\na \nb\t\nc\n"))
        .isEqualTo("new\na \nX\nc\n");
    assertThatThrownBy(() -> patch.applyTo("a\rb\rc\r")).hasMessageContaining("CR alone");
    assertThatThrownBy(() -> Patch.parse(B_TO_X.replace('\n', '\r')))
        .hasMessageContaining("CR alone");
  }

  @Test
  void filesThatAPatchOnlyMentionsAreListed() {
    assertThat(Patch.parse("Only in r: new\n" + B_TO_X).omitted())
        .containsExactly("Only in r: new");
    String unlike = "File l/x is a directory while file r/x is a regular file";
    assertThat(Patch.parse(B_TO_X + unlike).omitted()).containsExactly(unlike);
  }

  @Test
  void aParsedPatchListsItsChanges() {
    assertThat(Patch.parse(B_TO_X).files())
        .containsExactly(new PatchedFile(
            "f",
            "f",
            List.of(new PatchedFile.Change(new Delta(1, 2, 1, 2), List.of("b"), List.of("X")))));
  }

  @Test
  void mangledPatchesApplyOrFailCleanly() throws IOException {
    String seed = """
        Encodings: 8-bit 8-bit
        diff --git a/f b/f
        index 1..2 100644
        --- a/f
        +++ b/f
        @@ -1,3 +1,3 @@
         a
        -b
        +X
         c
        @@ -5,0 +6 @@
        +n
        @@ -6 +7 @@
        -f
        \\ No newline
        +F
        """;
    List<String> pieces = List.of(
        "",
        "",
        "\n",
        "\r\n",
        "0",
        "7",
        "999999999",
        ",",
        "-",
        "+",
        " ",
        "\\",
        "\"",
        "\"\\3",
        "/",
        "../",
        "\0",
        "\u00ff",
        "\u00ef\u00bb\u00bf",
        "@@ -0,0 +0,0 @@\n",
        "/dev/null\t",
        "diff --git ",
        "rename from f\nrename to g\n",
        "copy from f\ncopy to \n",
        "deleted file mode 100644\n",
        "\n\\\n",
        "Encodings: 8-bit UTF-16LE\n");
    Path tree = Samples.writeTree(folder.resolve("tree"), Map.of("f", "a\nb\nc\nd\ne\nf"));
    Random random = new Random(1);
    int applied = 0;
    int refused = 0;
    for (int round = 0; round < 30_000; round++) {
      StringBuilder text = new StringBuilder(seed);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), pieces.get(random.nextInt(pieces.size())));
      }
      try {
        Patch parsed = Patch.parse(Samples.bytes(text.toString())).withFuzz(round % 3);
        Patch patch = round % 5 == 0 ? parsed.reversed() : parsed;
        assertThat(patch.files()).doesNotContainNull();
        String target = List.of("a\nb\nc\nd\ne\nf", "", "\uFEFFa\r\nb\r\nc\r\nd\r\ne\r\nf")
            .get(random.nextInt(3));
        PatchResult result = round % 16 == 0
            ? patch.check(tree)
            : patch.applyTo(Text.of(target), OutputStream.nullOutputStream());
        applied += result.applied() ? 1 : 0;
      } catch (BigDiffException e) {
        assertThat(e.getMessage()).doesNotContain("\n");
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("crashed on: " + text, e);
      }
    }
    assertThat(applied).isGreaterThan(1000);
    assertThat(refused).isGreaterThan(1000);
  }
}
