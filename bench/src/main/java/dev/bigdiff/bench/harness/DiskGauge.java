package dev.bigdiff.bench.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Estimates a process's peak temporary disk as the free space that went, less its output. Unlike a
 * listing, this sees files that are unlinked while open; it also sees whatever else writes there.
 */
final class DiskGauge {
  private final Path output;
  private final FileStore store;
  private final long freeAtStart;
  private long peak;

  DiskGauge(Stage stage) throws IOException {
    output = stage.output();
    store = Files.getFileStore(stage.temp());
    freeAtStart = store.getUnallocatedSpace();
  }

  void sample() {
    try {
      long used = freeAtStart - store.getUnallocatedSpace();
      for (Path file : Folders.files(output)) {
        used -= Files.size(file);
      }
      peak = Math.max(peak, used);
    } catch (IOException | UncheckedIOException renamedMeanwhile) {
      // The next sample will find the output under its new name.
    }
  }

  long peak() {
    return peak;
  }
}
