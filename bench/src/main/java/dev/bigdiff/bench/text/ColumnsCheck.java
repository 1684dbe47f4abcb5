package dev.bigdiff.bench.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bigdiff.bench.harness.Check;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Checks that two columns show every line of two texts in order. No line may occur twice in a text. */
record ColumnsCheck(Path leftFile, Path rightFile, Path shownFile) implements Check {
  @Override
  public void run() throws IOException {
    try (BufferedReader left = Files.newBufferedReader(leftFile, ISO_8859_1);
        BufferedReader right = Files.newBufferedReader(rightFile, ISO_8859_1);
        BufferedReader shown = Files.newBufferedReader(shownFile, ISO_8859_1)) {
      String nextLeft = left.readLine();
      String nextRight = right.readLine();
      for (String row = shown.readLine(); row != null; row = shown.readLine()) {
        int inLeft = nextLeft == null ? -1 : row.indexOf(nextLeft);
        int inRight = nextRight == null ? -1 : row.lastIndexOf(nextRight);
        if (inLeft >= 0 && inRight >= 0) {
          Check.expect("mark of " + row, !Objects.equals(nextLeft, nextRight), row.contains("|"));
          Check.expect("order of columns in " + row, true, inLeft < inRight);
        }
        nextLeft = inLeft < 0 ? nextLeft : left.readLine();
        nextRight = inRight < 0 ? nextRight : right.readLine();
      }
      Check.expect(
          "first line of left that is not shown", "none", Objects.toString(nextLeft, "none"));
      Check.expect(
          "first line of right that is not shown", "none", Objects.toString(nextRight, "none"));
    }
  }
}
