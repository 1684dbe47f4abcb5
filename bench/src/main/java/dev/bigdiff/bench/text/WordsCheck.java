package dev.bigdiff.bench.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bigdiff.bench.data.Dice;
import dev.bigdiff.bench.harness.Check;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks that a word diff leads from left to right, white space apart.
 *
 * @param signed whether each line starts with a sign, as bigdiff's do and git's do not
 */
record WordsCheck(Path leftFile, Path rightFile, Path shownFile, boolean signed) implements Check {
  private static final Pattern HUNK = Pattern.compile("^@@ -(\\d+)(?:,(\\d+))? .*");
  private static final Pattern MARK = Pattern.compile("\\[-(.*?)-]|\\{\\+(.*?)\\+}");

  @Override
  public void run() throws IOException {
    try (BufferedReader left = Files.newBufferedReader(leftFile, UTF_8);
        BufferedReader shown = Files.newBufferedReader(shownFile, UTF_8)) {
      Letters before = new Letters();
      Letters after = new Letters();
      long passed = -1;
      for (String line = shown.readLine(); line != null; line = shown.readLine()) {
        Matcher hunk = HUNK.matcher(line);
        if (hunk.matches()) {
          long start = Long.parseLong(hunk.group(1)) - 1;
          long end = start + Long.parseLong(Objects.toString(hunk.group(2), "1"));
          for (passed = Math.max(0, passed); passed < end; passed++) {
            String unshown = Objects.toString(left.readLine(), "");
            before.add(passed < start ? unshown : "");
            after.add(passed < start ? unshown : "");
          }
        } else if (passed >= 0) {
          add(signed ? marked(line) : line, before, after);
        }
      }
      left.lines().forEach(line -> {
        before.add(line);
        after.add(line);
      });
      Check.expect("words of left", Letters.of(leftFile), before.hash);
      Check.expect("words of right", Letters.of(rightFile), after.hash);
    }
  }

  private static String marked(String line) {
    return switch (line.charAt(0)) {
      case '-', '«' -> "[-" + line.substring(1) + "-]";
      case '+', '»' -> "{+" + line.substring(1) + "+}";
      default -> line.substring(1);
    };
  }

  private static void add(String line, Letters before, Letters after) {
    Matcher marks = MARK.matcher(line);
    before.add(marks.replaceAll("$1"));
    after.add(marks.replaceAll("$2"));
  }

  /** A hash of all that is not white space, in order. */
  private static final class Letters {
    long hash;

    static long of(Path file) throws IOException {
      Letters letters = new Letters();
      try (Stream<String> lines = Files.lines(file)) {
        lines.forEach(letters::add);
      }
      return letters.hash;
    }

    void add(String text) {
      for (int at = 0; at < text.length(); at++) {
        hash = text.charAt(at) <= ' ' ? hash : Dice.roll(hash, text.charAt(at));
      }
    }
  }
}
