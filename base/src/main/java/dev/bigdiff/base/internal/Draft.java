package dev.bigdiff.base.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A hidden file or folder that takes its target's place when published, and is otherwise deleted on
 * close or when the JVM is told to stop.
 */
public final class Draft implements AutoCloseable {
  /** Also the lock that keeps a shutdown from cutting into {@link #publish}. */
  private static final Set<Draft> OPEN = new HashSet<>();

  private static boolean stopping;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Draft::discardAll));
  }

  private final Path target;
  private final Path path;

  private Draft(Path target, Path path, boolean folder) throws IOException {
    this.target = target;
    this.path = path;
    synchronized (OPEN) {
      refuseWhenStopping();
      if (folder) {
        Files.createDirectory(path);
      } else {
        Files.createFile(path);
      }
      OPEN.add(this);
    }
  }

  public static Draft fileBeside(Path target) throws IOException {
    return beside(target, false);
  }

  public static Draft folderBeside(Path target) throws IOException {
    return beside(target, true);
  }

  /** A draft for {@link #publishInto} its parent. */
  static Draft folderInside(Path parent) throws IOException {
    return new Draft(parent, parent.resolve("." + TempFile.freshName()), true);
  }

  private static Draft beside(Path target, boolean folder) throws IOException {
    Path real = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
    Draft draft = new Draft(real, real.resolveSibling("." + TempFile.freshName()), folder);
    inheritPermissions(real, draft.path);
    return draft;
  }

  /** What replaces a private file must be private from its first byte. */
  static void inheritPermissions(Path replaced, Path replacement) throws IOException {
    if (Files.exists(replaced) && TempFile.hasPermissions(replacement)) {
      Files.setPosixFilePermissions(replacement, Files.getPosixFilePermissions(replaced));
    }
  }

  public Path path() {
    return path;
  }

  /** Renames the draft to its target. A folder replaces only an empty folder. */
  public void publish() throws IOException {
    synchronized (OPEN) {
      refuseWhenStopping();
      Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
      OPEN.remove(this);
    }
  }

  /** Moves the named files of a draft folder into the target folder, in the order given. */
  public void publishInto(Path folder, List<String> names) throws IOException {
    synchronized (OPEN) {
      refuseWhenStopping();
      // The last file marks the set as whole, so an older one must not outlive its own set.
      Files.deleteIfExists(folder.resolve(names.get(names.size() - 1)));
      for (String name : names) {
        Files.move(path.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }

  /** Work on files. */
  public interface Step {
    void run() throws IOException;
  }

  /** Runs a step that must not be cut in two: a shutdown waits for it before deleting drafts. */
  public static void withoutShutdown(Step step) throws IOException {
    synchronized (OPEN) {
      refuseWhenStopping();
      step.run();
    }
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      if (OPEN.remove(this)) {
        delete(path.toFile());
      }
    }
  }

  private static void refuseWhenStopping() throws IOException {
    if (stopping) {
      throw new IOException("the program was told to stop");
    }
  }

  private static void discardAll() {
    synchronized (OPEN) {
      stopping = true;
      List.copyOf(OPEN).forEach(Draft::close);
    }
  }

  private static void delete(java.io.File file) {
    java.io.File[] children = file.listFiles();
    if (children != null) {
      Arrays.stream(children).forEach(Draft::delete);
    }
    file.delete();
  }
}
