package dev.bigdiff.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PastedJobTest {
  @TempDir
  Path folder;

  @Test
  void aNoBreakSpaceIsNamed() throws IOException {
    Path job = Files.writeString(
        folder.resolve("job.yaml"),
        "defaults:\n  key:\u00A0id\ncomparisons:\n  - {left: a.csv, right: b.csv}\n");
    RowsRun.ofAnyCommand(List.of("run", job.toString()), 0, false).assertTrouble("no-break space");
  }
}
