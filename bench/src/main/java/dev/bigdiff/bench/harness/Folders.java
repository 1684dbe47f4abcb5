package dev.bigdiff.bench.harness;

import dev.bigdiff.base.BigDiffException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Whole folders: listed, emptied and removed. */
public final class Folders {
  private Folders() {}

  /** A new folder that goes when this JVM ends, together with the processes still using it. */
  public static Path temporary(Path parent) throws IOException {
    Path folder = Files.createTempDirectory(Files.createDirectories(parent), "bigdiff-bench-");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      try {
        delete(folder);
      } catch (IOException e) {
        System.err.println("bench: cannot remove " + folder + ": " + BigDiffException.reason(e));
      }
    }));
    return folder.toAbsolutePath();
  }

  public static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }

  static void empty(Path folder) throws IOException {
    delete(folder);
    Files.createDirectories(folder);
  }

  public static void delete(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
