package dev.bigdiff.bench.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bigdiff.bench.harness.Check;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks that a unified diff leads from left to right, with none of bigdiff's own code. */
record UnifiedCheck(Path leftFile, Path rightFile, Path diffFile) implements Check {
  @Override
  public void run() throws IOException {
    try (BufferedReader left = Files.newBufferedReader(leftFile, ISO_8859_1);
        BufferedReader right = Files.newBufferedReader(rightFile, ISO_8859_1);
        BufferedReader diff = Files.newBufferedReader(diffFile, ISO_8859_1)) {
      check(left, right, diff);
    }
  }

  static void check(BufferedReader left, BufferedReader right, BufferedReader diff)
      throws IOException {
    long leftLines = 0;
    boolean inHunk = false;
    for (String line = diff.readLine(); line != null; line = diff.readLine()) {
      if (line.startsWith("@@ -")) {
        inHunk = true;
        long start = Long.parseLong(line.split("[-, ]", 5)[2]);
        for (; leftLines < start - 1; leftLines++) {
          expectNext(right, left.readLine());
        }
      } else if (inHunk) {
        if (!line.startsWith("+")) {
          expectNext(left, line.substring(1));
          leftLines++;
        }
        if (!line.startsWith("-")) {
          expectNext(right, line.substring(1));
        }
      }
    }
    for (String line = left.readLine(); line != null; line = left.readLine()) {
      expectNext(right, line);
    }
    expectNext(right, null);
  }

  private static void expectNext(BufferedReader text, @Nullable String line) throws IOException {
    Check.expect("line", orEnd(text.readLine()), orEnd(line));
  }

  private static String orEnd(@Nullable String line) {
    return line == null ? "the end of the file" : line;
  }
}
