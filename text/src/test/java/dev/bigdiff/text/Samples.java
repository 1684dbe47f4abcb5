package dev.bigdiff.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Texts for tests. Strings here stand for bytes, one to a character. */
final class Samples {
  private static final List<String> AWKWARD = List.of(
      "\n",
      "\r\n",
      "}\n",
      "  x\n",
      "\tx\r\n",
      "-- a\n",
      "++ b\n",
      "@@ -1 +1 @@\n",
      "\\ c\n",
      "\u00e9\u00ff\n",
      "\u00fe\n",
      "a\rb\n",
      "- \n",
      " \n");

  private Samples() {}

  /** One line for each character. */
  static String lines(String characters) {
    return characters.replaceAll("(.)", "$1\n");
  }

  static String numbered(int count, IntFunction<String> line) {
    return IntStream.range(0, count)
        .mapToObj(i -> line.apply(i) + "\n")
        .collect(Collectors.joining());
  }

  static Text bytes(String text) {
    return Text.of(text.getBytes(ISO_8859_1));
  }

  static List<String> randomLines(Random random, int most) {
    int alphabet = 1 + random.nextInt(random.nextBoolean() ? 4 : 2 * most);
    List<String> lines = new ArrayList<>();
    for (int i = random.nextInt(most + 1); i > 0; i--) {
      lines.add(
          random.nextInt(5) == 0
              ? AWKWARD.get(random.nextInt(AWKWARD.size()))
              : "line " + random.nextInt(alphabet) + "\n");
    }
    return lines;
  }

  /** The lines with some blocks added, dropped, copied or moved. */
  static List<String> edited(Random random, List<String> original) {
    List<String> lines = new ArrayList<>(original);
    for (int edits = random.nextInt(3 + original.size() / 8); edits > 0; edits--) {
      int start = random.nextInt(lines.size() + 1);
      List<String> range = lines.subList(start, Math.min(lines.size(), start + random.nextInt(6)));
      List<String> block = random.nextBoolean() ? List.copyOf(range) : randomLines(random, 4);
      if (random.nextBoolean()) {
        range.clear();
      }
      lines.addAll(random.nextBoolean() ? start : random.nextInt(lines.size() + 1), block);
    }
    return lines;
  }

  /** Joins lines, and now and then leaves out the final newline. */
  static String join(Random random, List<String> lines) {
    String text = String.join("", lines);
    return text.isEmpty() || random.nextInt(4) > 0 ? text : text.substring(0, text.length() - 1);
  }

  static byte[] written(Unified unified) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    unified.writeTo(out);
    return out.toByteArray();
  }

  static byte[] patched(Patch patch, Text target) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(patch.applyTo(target, out).failures()).isEmpty();
    return out.toByteArray();
  }

  static Path writeTree(Path root, Map<String, String> files) throws IOException {
    Files.createDirectories(root);
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(root.resolve(file.getKey()).getParent());
      Files.writeString(root.resolve(file.getKey()), file.getValue(), ISO_8859_1);
    }
    return root;
  }

  static Map<String, String> readTree(Path root) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(root.relativize(path).toString(), Files.readString(path, ISO_8859_1));
      }
    }
    return files;
  }

  /** Runs a shell command that must end with status 0 or 1, and returns its output. */
  static String shell(Path folder, String command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
    builder.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
    Process process = builder.redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assumeTrue(process.waitFor() != 127, "a program is not installed: " + output);
    assertThat(process.exitValue()).as(output).isLessThan(2);
    return output;
  }
}
