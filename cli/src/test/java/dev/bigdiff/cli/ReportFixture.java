package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bigdiff.base.LosslessText;
import dev.bigdiff.command.Command;
import dev.bigdiff.command.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes inputs and their reports in one folder. */
record ReportFixture(Path folder) {
  /** Values that some format would obey, if it were let. */
  static final List<String> ACTIVE_VALUES = List.of(
      "</script><script>document.title='ran'</script>",
      "<!--<script>",
      "<img src=x onerror=\"document.title='ran'\">",
      "=1+1",
      "@SUM(A1)",
      "+1",
      "007",
      "_x0041_",
      "a|b",
      "`a`` b",
      " **bold** ",
      "@someone #12 :tada: $x$",
      "[link](x.html) www.example.com",
      "&amp; ]]>",
      "ends in \\");

  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count)
        .mapToObj(line)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  static String quoted(String value) {
    return '"' + value.replace("\"", "\"\"") + '"';
  }

  Path write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, LosslessText.encode(content));
  }

  /** Compares by the column k. */
  Path rows(String report, String left, String right, String... options) throws IOException {
    List<String> all = new ArrayList<>(List.of("--key", "k"));
    all.addAll(List.of(options));
    return run(
        "rows",
        write("left.csv", left),
        write("right.csv", right),
        report,
        all.toArray(String[]::new));
  }

  Path activeValues(String report) throws IOException {
    String header = "k," + quoted(ACTIVE_VALUES.get(2)) + "\n";
    int count = ACTIVE_VALUES.size();
    return rows(
        report,
        header + lines(count, i -> i + ",old"),
        header + lines(count, i -> i + "," + quoted(ACTIVE_VALUES.get(i))));
  }

  Path text(String report, String left, String right, String... options) throws IOException {
    return run("text", write("left.txt", left), write("right.txt", right), report, options);
  }

  Path run(String command, Object left, Object right, String report, String... options) {
    Path file = folder.resolve(report);
    List<String> args = new ArrayList<>(
        List.of(command, left.toString(), right.toString(), "--report", file.toString()));
    args.addAll(List.of(options));
    assertThat(trouble(args, OutputStream.nullOutputStream())).isEmpty();
    return file;
  }

  static String trouble(List<String> args, OutputStream out) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(args, new Console(out, new PrintStream(err, true, UTF_8), 0, 0, false));
    return status == Command.TROUBLE ? err.toString(UTF_8) : "";
  }

  /** The data that a page's scripts are given first. */
  static JsonNode data(Path page) throws IOException {
    String html = Files.readString(page);
    Matcher start = Pattern.compile("<script type=\"application/json\">").matcher(html);
    assertThat(start.find()).isTrue();
    return new ObjectMapper()
        .readTree(html.substring(start.end(), html.indexOf("</script>", start.end())));
  }
}
