package dev.bigdiff.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreePatchTest {
  private static final Map<String, String> FILES = Map.of("one", "1\n", "sub/two", "2\n");

  @TempDir
  Path folder;

  private Path tree;

  @BeforeEach
  void makeTree() throws IOException {
    tree = Samples.writeTree(folder.resolve("tree"), FILES);
  }

  private static String change(String name, String from, String to) {
    return "--- a/" + name + "\n+++ b/" + name + "\n@@ -1 +1 @@\n-" + from + "\n+" + to + "\n";
  }

  private static String creation(String name) {
    return "--- /dev/null\n+++ " + name + "\n@@ -0,0 +1 @@\n+new\n";
  }

  private void assertUntouched() throws IOException {
    assertThat(Samples.readTree(tree)).isEqualTo(FILES);
    assertThat(Samples.readTree(folder)).hasSameSizeAs(FILES);
    assertThat(tree).isDirectoryNotContaining("glob:**/.bigdiff*");
  }

  @Test
  void oneFailureChangesNothingAndEachIsNamed() throws IOException {
    String patch = change("one", "1", "X")
        + creation("b/new/file")
        + change("sub/two", "9", "Y")
        + change("absent", "1", "2")
        + creation("b/one/below")
        + creation("b/sub/two");
    assertThat(Patch.parse(patch).applyTo(tree).failures())
        .extracting(PatchResult.Note::file, PatchResult.Note::hunk)
        .containsExactly(
            tuple("sub/two", 1), tuple("absent", 0), tuple("sub/two", 0), tuple("one/below", 0));
    assertUntouched();
  }

  @Test
  void aFailureWhileRenamingIsUndone() throws IOException {
    String patch =
        change("one", "1", "X") + creation("b/made/file") + creation("b/" + "n".repeat(300));
    assertThatThrownBy(() -> Patch.parse(patch).applyTo(tree)).isInstanceOf(BigDiffException.class);
    assertUntouched();
    assertThat(tree.resolve("made")).doesNotExist();
  }

  @Test
  void aChangeThatALinkShowsAgainIsMadeOnce() throws IOException {
    Files.createSymbolicLink(tree.resolve("link"), Path.of("one"));
    Files.createSymbolicLink(tree.resolve("way"), Path.of("sub"));
    String patch = change("link", "1", "X")
        + change("one", "1", "X")
        + creation("b/sub/new")
        + creation("b/way/new");
    assertThatThrownBy(() -> Patch.parse(patch.replaceFirst("X", "Y")).applyTo(tree))
        .hasMessageContaining("passes the link");

    assertThat(Patch.parse(patch).applyTo(tree).files()).containsExactly("one", "sub/new");

    assertThat(tree.resolve("link")).isSymbolicLink().hasContent("X");
    assertThat(tree.resolve("way/new")).hasContent("new");
  }

  @Test
  void aNameInGitsHeadersKeepsTheSpaceAtItsEnd() throws IOException {
    Patch.parse("""
            diff --git a/x  b/x\s
            new file mode 100644
            index 0000000..e69de29
            diff --git a/one b/y\s
            similarity index 100%
            rename from one
            rename to y\s
            """).applyTo(tree);
    assertThat(Samples.readTree(tree)).isEqualTo(Map.of("x ", "", "y ", "1\n", "sub/two", "2\n"));
  }

  @Test
  void aPatchOfAnEmptyFileAppliesOnce() {
    Patch patch = Patch.parse("--- a\n+++ b\n@@ -0,0 +1,2 @@\n+p\n+q\n");
    assertThatThrownBy(() -> patch.applyTo(patch.applyTo("")))
        .hasMessageContaining("applied already");
    assertThat(patch.applyTo("p\n")).isEqualTo("p\nq\np\n");
    for (String text : List.of("p\n", "p\nq\n", "\n", "p\n  q\n\n")) {
      String doubling =
          Differ.standard().compare(text, text + text).unified().withContext(0).toString();
      assertThat(Patch.parse(doubling).applyTo(text)).isEqualTo(text + text);
      assertThat(Patch.parse(doubling).reversed().applyTo(text + text)).isEqualTo(text);
    }
  }

  @Test
  void aFileDatedAtTheEpochNeedNotBeAbsent() throws IOException {
    String body = """
        --- a/one\t1970-01-01 00:00:00.000000000 +0000
        +++ b/one\t2024-01-31 08:00:00.000000000 +0000
        @@ -0,0 +1 @@
        +top
        """;
    for (String command : List.of("", "diff -r -U0 a/one b/one\n")) {
      assertThat(Patch.parse(command + body).applyTo(tree).applied()).isTrue();
      assertThat(tree.resolve("one")).hasContent("top\n1");
      assertThat(Patch.parse(command + body).reversed().applyTo(tree).applied()).isTrue();
      assertUntouched();
    }
    assertThat(Patch.parse("diff -ruN a/one b/one\n" + body).applyTo(tree).applied())
        .isFalse();
  }

  @Test
  void aCheckChangesNothing() throws IOException {
    PatchResult result =
        Patch.parse(change("one", "1", "X") + change("one", "X", "Y")).check(tree);
    assertThat(result).isEqualTo(new PatchResult(List.of("one"), List.of()));
    assertUntouched();
  }

  @Test
  void namesThatLeadOutsideAreRefused() throws IOException {
    Files.createSymbolicLink(tree.resolve("out"), folder);
    Files.createSymbolicLink(tree.resolve("dangling"), folder.resolve("made"));
    for (String name : List.of(
        "../x",
        "b/../x",
        "b/sub/../../x",
        folder + "/x",
        "\"b/\\056\\056/x\"",
        "b/out/x",
        "b/dangling",
        "b/.git/hooks/x")) {
      Patch patch = Patch.parse(creation(name));
      for (Patch form : List.of(patch, patch.withStrip(1))) {
        assertThatThrownBy(() -> form.applyTo(tree))
            .as(name)
            .hasMessageStartingWith("the patch names");
      }
    }
    assertThatThrownBy(() -> Patch.parse("diff --git a/one b/x\nrename from one\nrename to ../x\n")
            .applyTo(tree))
        .hasMessageContaining("leads outside");
    assertUntouched();
  }

  @Test
  void leadingFoldersAreDroppedAsTold() {
    Patch patch =
        Patch.parse("--- /old/tree/sub/two\n+++ /new/tree/sub/two\n@@ -1 +1 @@\n-2\n+X\n");
    assertThat(patch.withStrip(3).applyTo(tree).files()).containsExactly("sub/two");
    assertThat(tree.resolve("sub/two")).hasContent("X");
    assertThat(Patch.parse("--- one.orig\n+++ one\n@@ -1 +1 @@\n-1\n+X\n")
            .applyTo(tree)
            .files())
        .containsExactly("one");
  }

  @Test
  void aSeriesFromGitRenamesCopiesAndSetsModes() throws Exception {
    Map<String, String> before = Map.of(
        "old name",
        Samples.numbered(20, i -> "r" + i),
        "source",
        Samples.numbered(20, i -> "c" + i),
        "run",
        "x\n",
        "becomes-folder",
        "f\n",
        "becomes-file/x",
        "d\n");
    Path target = Samples.writeTree(folder.resolve("target"), before);
    Path repository = Samples.writeTree(folder.resolve("repository"), before);
    String series = Samples.shell(repository, """
        commit() { git add -A; git -c user.name=t -c user.email=t@example.org commit -qm "$1"; }
        git init -q . 2>/dev/null; commit start
        mv 'old name' 'new name'; echo more >>'new name'; cp source z-copy; echo edit >>source
        chmod +x run; rm -r becomes-*; mkdir becomes-folder; echo 1 >becomes-folder/y; echo 2 >becomes-file
        commit '- first'; echo again >>source; commit second
        git format-patch -C -2 --stdout; rm -rf .git
        """);
    assertThat(series).contains("rename from", "copy from");
    Patch patch = Patch.parse(series);
    assertThat(patch.applyTo(target).notes()).isEmpty();
    assertThat(Samples.readTree(target)).isEqualTo(Samples.readTree(repository));
    assertThat(target.resolve("run")).isExecutable();
    assertThat(patch.reversed().applyTo(target).notes()).isEmpty();
    assertThat(Samples.readTree(target)).isEqualTo(before);
    assertThat(Files.isExecutable(target.resolve("run"))).isFalse();
  }

  @Test
  void aPatchedFileKeepsItsPermissions() throws IOException {
    Files.setPosixFilePermissions(
        tree.resolve("one"), PosixFilePermissions.fromString("rwx------"));
    Patch.parse(change("one", "1", "X")).applyTo(tree);
    Patch.parse(change("any", "X", "Y")).applyTo(tree.resolve("one"));
    assertThat(tree.resolve("one")).hasContent("Y");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(tree.resolve("one"))))
        .isEqualTo("rwx------");
  }

  @Test
  void aPatchOfSeveralFilesNeedsAFolder() {
    Patch patch = Patch.parse(change("one", "1", "X") + change("sub/two", "X", "Y"));
    assertThatThrownBy(() -> patch.applyTo(tree.resolve("one")))
        .hasMessageContaining("several files");
  }

  @Test
  void aRenameIsReadWithAnyPrefixOrNone() {
    String rename = "\nrename from sub/two\nrename to lib/three\n";
    for (String names : List.of("sub/two lib/three", "old/sub/two new/lib/three")) {
      Patch patch = Patch.parse("diff --git " + names + rename);
      assertThat(patch.applyTo(tree).files()).containsExactly("lib/three");
      assertThat(patch.reversed().applyTo(tree).files()).containsExactly("sub/two");
    }
  }

  @Test
  void ofTwoFilesThatAreBothHereTheOldIsPatched() throws IOException {
    Files.writeString(tree.resolve("new"), "X\n");
    assertThat(
            Patch.parse("--- one\n+++ new\n@@ -1 +1 @@\n-1\n+X\n").applyTo(tree).files())
        .containsExactly("one");
  }

  @Test
  void aNameThatIsNotUtf8IsNeverMisspelled() {
    Path file = Path.of(URI.create(tree.toUri() + "sub/caf%E9"));
    FilePair pair =
        new FilePair("sub/caf\uFFFD", file, FilePair.Kind.ABSENT, file, FilePair.Kind.FILE);
    String patch = Differ.standard().compare("", "x\n").unified().forFile(pair).toString();
    assertThat(patch).contains("+++ \"b/sub/caf\\351\"");
    assertThatThrownBy(() -> Patch.parse(patch).applyTo(tree))
        .hasMessageContaining("not a valid path");
  }

  private static Patch onFourThreads(String patch) {
    return Patch.parse(Text.of(patch), Limits.defaults().withThreads(4));
  }

  @Test
  void manyFilesArePatchedAndNamedInThePatchsOrder() throws IOException {
    Map<String, String> before = new LinkedHashMap<>();
    Map<String, String> after = new LinkedHashMap<>();
    StringBuilder patch = new StringBuilder();
    for (int i = 700; i > 0; i--) {
      String name = "in" + i % 7 + "/" + i;
      String padding = i % 100 == 0 ? "padding\n".repeat(50_000) : "";
      before.put(name, i + "\n" + padding);
      after.put(name, "new" + i + "\n" + padding);
      patch.append(change(name, "" + i, "new" + i));
    }
    Path many = Samples.writeTree(folder.resolve("many"), before);
    Patch parsed = onFourThreads(patch.toString());
    assertThat(parsed.applyTo(many).files()).containsExactlyElementsOf(after.keySet());
    assertThat(Samples.readTree(many)).isEqualTo(after);
    assertThat(parsed.applyTo(many).failures())
        .extracting(PatchResult.Note::file)
        .containsExactlyElementsOf(after.keySet());
  }

  @Test
  void aLongSeriesForOneFileIsAppliedInTurnAndKeepsItsNewMode() throws IOException {
    StringBuilder patch = new StringBuilder(
        "diff --git a/one b/one\nold mode 100644\nnew mode 100755\ncommit next\n");
    for (int i = 1; i < 500; i++) {
      patch.append(change("one", "" + i, "" + (i + 1)));
    }
    assertThat(onFourThreads(patch.toString()).applyTo(tree).files()).containsExactly("one");
    assertThat(tree.resolve("one")).hasContent("500");
    assertThat(Files.getPosixFilePermissions(tree.resolve("one")))
        .contains(PosixFilePermission.OWNER_EXECUTE);
  }
}
