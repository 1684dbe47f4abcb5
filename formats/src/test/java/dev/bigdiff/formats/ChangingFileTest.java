package dev.bigdiff.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.Limits;
import dev.bigdiff.base.Progress;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangingFileTest {
  @TempDir
  Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "k,v\n1,rewritten\n"})
  void aFileThatChangesDuringTheRunIsNamedAndNothingIsWritten(String newContent)
      throws IOException {
    String rows = IntStream.range(0, 100_000)
        .mapToObj(i -> i + ",value\n")
        .collect(Collectors.joining("", "k,v\n", ""));
    Path left = Files.writeString(folder.resolve("left.csv"), rows);
    Path right = Files.writeString(folder.resolve("right.csv"), "k,v\n");
    for (Progress.Stage stage : List.of(Progress.Stage.READING, Progress.Stage.MATCHING)) {
      Files.writeString(left, rows);
      AtomicBoolean done = new AtomicBoolean();
      RowDiff diff = RowDiff.of(RowSource.of(left), RowSource.of(right))
          .key("k")
          .limits(Limits.defaults().withThreads(1))
          .sendTo(Outputs.folder(folder.resolve("out")))
          .progress((current, count, total) -> {
            if (current == stage && !done.getAndSet(true)) {
              rewrite(left, newContent);
            }
          });

      assertThatThrownBy(diff::run).hasMessageContaining("left.csv changed during the run");
      assertThat(folder.toFile().list()).containsExactlyInAnyOrder("left.csv", "right.csv");
    }
  }

  private static void rewrite(Path file, String content) {
    try {
      Files.writeString(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
