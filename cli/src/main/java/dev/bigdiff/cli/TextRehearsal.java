package dev.bigdiff.cli;

import dev.bigdiff.command.Command;
import dev.bigdiff.command.Console;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The text commands of a {@link Rehearsal}, on files that take their common paths. */
final class TextRehearsal {
  private static final int LINES = 250_000;
  private static final int FEW_LINES = 3000;

  private TextRehearsal() {}

  static void run(Path folder, Consumer<List<String>> onTerminal) throws IOException {
    String left = write(folder.resolve("left.txt"), LINES, 0);
    String right = write(folder.resolve("right.txt"), LINES, 1);
    Path before = Files.createDirectory(folder.resolve("before"));
    Path after = Files.createDirectory(folder.resolve("after"));
    String base = write(before.resolve("file"), FEW_LINES, 0);
    String ours = write(after.resolve("file"), FEW_LINES, 1);
    Path patch = folder.resolve("patch");
    // The smaller limit leaves the files on disk, as large ones are.
    toFile(patch, "text", left, right, "--memory", "256M");
    toFile(patch, "text", "-u", left, right, "--algorithm", "myers");
    toFile(patch, "text", left, right, "--algorithm", "patience");
    toFile(
        folder.resolve("patched"), "patch", left, patch.toString(), "-o", "-", "--memory", "256M");
    toFile(patch, "text", "-rN", before.toString(), after.toString());
    for (String view : List.of("-u", "-y", "--stat", "--word-diff", "--format=json")) {
      onTerminal.accept(List.of("text", base, ours, view));
    }
    toFile(folder.resolve("merged"), "merge", base, ours, ours);
    onTerminal.accept(List.of("patch", before.toString(), patch.toString()));
  }

  private static void toFile(Path file, String... args) throws IOException {
    try (OutputStream out = new FileOutputStream(file.toFile())) {
      if (Main.run(List.of(args), new Console(out, System.err, 0, 0, false)) == Command.TROUBLE) {
        throw new IllegalStateException("the rehearsal of " + List.of(args) + " failed");
      }
    }
  }

  /** Lines of every length, some of which recur; version 1 changes, drops and adds a few. */
  private static String write(Path file, int lines, int version) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int line = 0; line < lines; line++) {
        int shape = random.nextInt(16);
        String words = (Long.toString(random.nextLong() >>> (4 * shape), 36) + " ")
            .repeat(1 + random.nextInt(24));
        String text = " ".repeat(shape % 4) + (shape < 3 ? "}" : words) + "\n";
        int edit = random.nextInt(150) + (version == 0 ? 3 : 0);
        out.write(
            shape == 3
                ? "\n"
                : edit == 0 ? "" : edit == 1 ? "x" + text : edit == 2 ? text + text : text);
      }
    }
    return file.toString();
  }
}
