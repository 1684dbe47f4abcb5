package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.core.Counts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/java.md, compiled and run as they are written there. */
class JavaExamplesTest {
  @TempDir
  Path folder;

  @Test
  void compileAndGiveTheRightCounts() throws Exception {
    Matcher snippets = Pattern.compile("(?s)```java\n(.*?)```")
        .matcher(Files.readString(RowsRun.CHECKOUT.resolve("docs/java.md")));
    String body = snippets
        .results()
        .map(snippet -> "{" + snippet.group(1) + "System.out.println(summary);}")
        .collect(Collectors.joining());
    Path source = Files.writeString(
        folder.resolve("Example.java"),
        "import dev.bigdiff.core.*; import java.util.*; class Example { public static void main(String[] args) {"
            + body + "}}");

    Process java = new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java",
            "-cp",
            System.getProperty("java.class.path"),
            source.toString())
        .directory(RowsRun.CHECKOUT.toFile())
        .redirectErrorStream(true)
        .start();

    assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
        .contains(
            "Removed[row={sku=1004, item=Rooibos",
            "different: " + new Counts(5, 5, 1, 1, 2, 2),
            "different: " + new Counts(5, 2, 0, 3, 1, 1));
  }
}
