package dev.bigdiff.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the archive holds beside the program. */
class ArchiveTest {
  private final Path top = Builds.UNPACKED.get();
  private final Shell shell = Shell.inNewFolder("archive").with("TOP", top);

  /** Each one's artifact, version and licences. */
  private List<MatchResult> libraries() throws IOException {
    return Pattern.compile("(?m)^[\\w.-]+:([\\w.-]+):(\\S+) \\((.+)\\)$")
        .matcher(Files.readString(top.resolve("THIRD-PARTY.txt")))
        .results()
        .toList();
  }

  @Test
  void theNoticesListExactlyTheJarsOfOthers() throws IOException {
    assertThat(shell
            .output("find \"$TOP/lib\" -name '*.jar' ! -name 'bigdiff-*' -exec basename {} \\;")
            .lines())
        .noneMatch(jar -> jar.matches("(spark|duckdb|junit).*"))
        .containsExactlyInAnyOrderElementsOf(libraries().stream()
            .map(library -> library.group(1) + "-" + library.group(2) + ".jar")
            .toList());
  }

  @Test
  void eachLicenceComesWithItsText() throws IOException {
    assertThat(top.resolve("LICENSE")).content().contains("Apache License", "END OF TERMS");
    for (MatchResult library : libraries()) {
      if (!library.group(3).contains("Apache-2.0")) {
        assertThat(shell
                .run("cd \"$TOP/licenses\"; grep -rhs '' \"$1.txt\" \"$1-jar\"", library.group(1))
                .printed())
            .as(
                "%s needs its licence's text in dist/src/archive/licenses/%s.txt",
                library.group(), library.group(1))
            .containsPattern("(?i)AS +IS");
      }
    }
    assertThat(top.resolve("licenses/commons-io-jar/META-INF/NOTICE.txt")).isNotEmptyFile();
  }

  @Test
  void noLicenceOutlivesItsLibrary() throws IOException {
    try (Stream<Path> texts = Files.list(top.resolve("licenses"))) {
      assertThat(
              texts.map(text -> text.getFileName().toString().replaceFirst("(\\.txt|-jar)$", "")))
          .isSubsetOf(libraries().stream().map(library -> library.group(1)).toList());
    }
  }

  @Test
  void unpackedByRootItIsRootsAndEveryoneCanReadIt() {
    assertThat(shell.output("tar -tvzf \"$1\"", Builds.ARCHIVE.get()).lines())
        .allMatch(entry -> entry.matches("(drwxr-xr-x|-rwxr-xr-x|-rw-r--r--) .*root.root .*"))
        .noneMatch(entry -> entry.contains("/target/"));
  }

  @Test
  void theWindowsLauncherHasItsLineEndsAndNamesWhatExists() throws IOException {
    String script = Files.readString(top.resolve("bin/bigdiff.cmd"));

    assertThat(script)
        .doesNotContainPattern("[^\r]\n")
        .contains("dev.bigdiff.cli.Main", "bin\\jvm.options");
    assertThat(top.resolve("bin/jvm.options")).isRegularFile();
  }
}
