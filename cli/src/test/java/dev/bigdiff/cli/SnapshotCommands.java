package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.command.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of snapshots in a folder. */
abstract class SnapshotCommands {
  @TempDir
  Path folder;

  Path file(String name, String lines) throws IOException {
    return RowsRun.write(folder.resolve(name), lines);
  }

  Path snapshot(String name, String lines, String options) throws IOException {
    RowsRun run = make(file(name + ".txt", lines), options + " -o @" + name + ".snap");
    assertThat(run.status()).as(run.err()).isZero();
    return folder.resolve(name + ".snap");
  }

  RowsRun make(Path source, String options) {
    return command("snapshot", source, options);
  }

  RowsRun command(String name, Path source, String options) {
    List<String> args = new ArrayList<>(List.of(name, source.toString()));
    args.addAll(List.of(words(options)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(args, new Console(out, new PrintStream(err, true, UTF_8), 0, 0, false));
    return new RowsRun(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  RowsRun rows(Path left, Path right, String options) {
    return RowsRun.of(left, right, words(options));
  }

  /** A word that starts with @ is a name in the folder. */
  private String[] words(String options) {
    return Stream.of((options == null ? "" : options).split(" "))
        .filter(word -> !word.isEmpty())
        .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
        .toArray(String[]::new);
  }
}
