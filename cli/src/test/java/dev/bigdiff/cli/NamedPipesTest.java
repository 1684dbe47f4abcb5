package dev.bigdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Named pipes that one writer fills, each with more than a pipe or a sample holds. */
class NamedPipesTest {
  @TempDir
  Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat a >p; cat b >q",
        "cat b >q; gzip -1 <a >p",
        "exec 3>q 4>p; cat a >&4; cat b >&3",
        "exec 3>p 4>q; head -c 4000000 b >&4; cat a >&3; tail -c +4000001 b >&4"
      })
  void setsTakeThemInAnyOrder(String writer) throws Exception {
    RowsRun run = Shell.start(
            folder,
            Files.createDirectory(folder.resolve("temp")),
            "seq 1000000 1900000 >a; seq 1000002 1900001 >b; mkfifo p q\n"
                + "for operation in subtract xor; do (" + writer + ") &\n"
                + "bigdiff set $operation p q; wait; done")
        .finish();

    assertThat(run.out().lines())
        .as(run.err())
        .containsExactly("1000000", "1000001", "1000000", "1000001", "1900001");
  }
}
