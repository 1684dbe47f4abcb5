package dev.bigdiff.text.internal.patch;

import dev.bigdiff.base.internal.Draft;
import dev.bigdiff.text.internal.lines.Spool;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder with changes that are not made yet. New content waits in a hidden folder, and {@link
 * #commit} swaps it in by renames, all of which it undoes if one fails. Paths are relative.
 */
final class StagedTree implements AutoCloseable {
  private final Path root;
  private final Draft staging;

  /** For each path that changes, the file that holds its content, or none if it is deleted. */
  private final Map<Path, Optional<Path>> staged = new LinkedHashMap<>();

  private final Deque<Draft.Step> undoing = new ArrayDeque<>();
  private int stagedFiles;

  /** To be committed, {@code stagingParent} must be on the root's file system. */
  StagedTree(Path root, Path stagingParent) throws IOException {
    this.root = root;
    staging = Draft.folderBeside(stagingParent.resolve("bigdiff-originals-" + System.nanoTime()));
    // Files get their permissions once written, so nobody else may look in meanwhile.
    if (Files.getFileAttributeView(staging.path(), PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(staging.path(), PosixFilePermissions.fromString("rwx------"));
    }
  }

  /** Where the present content of a file is, if it exists. */
  Optional<Path> content(Path path) {
    Optional<Path> changed = staged.get(path);
    return changed != null ? changed : Optional.of(root.resolve(path)).filter(Files::isRegularFile);
  }

  /** Returns a file to give to {@link #put}. */
  Path write(Spool.Producer content) throws IOException {
    Path file = freshName();
    try (OutputStream out = Files.newOutputStream(file)) {
      content.writeTo(out);
    }
    return file;
  }

  void put(Path path, Path file) {
    staged.put(path, Optional.of(file));
  }

  void delete(Path path) {
    staged.put(path, Optional.empty());
  }

  private Path freshName() {
    return staging.path().resolve(Integer.toString(stagedFiles++));
  }

  /** A file to be written that has a file where it needs a folder, or a folder in its place. */
  Optional<Path> obstructed() throws IOException {
    for (Map.Entry<Path, Optional<Path>> entry : staged.entrySet()) {
      if (entry.getValue().isPresent() && isObstructed(entry.getKey())) {
        return Optional.of(entry.getKey());
      }
    }
    return Optional.empty();
  }

  private boolean isObstructed(Path path) throws IOException {
    for (Path parent = path.getParent(); parent != null; parent = parent.getParent()) {
      if (content(parent).isPresent()) {
        return true;
      }
    }
    Path place = root.resolve(path);
    if (!Files.isDirectory(place)) {
      return Files.exists(place) && !Files.isRegularFile(place);
    }
    try (Stream<Path> inside = Files.walk(place)) {
      return inside.anyMatch(
          file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS) && !isDeleted(file));
    }
  }

  private boolean isDeleted(Path file) {
    return Optional.empty().equals(staged.get(root.relativize(file)));
  }

  void commit() throws IOException {
    Draft.withoutShutdown(() -> {
      try {
        swap();
      } catch (IOException | RuntimeException e) {
        undo(e);
        throw e;
      }
    });
  }

  private void swap() throws IOException {
    Set<Path> emptied = new HashSet<>();
    for (Map.Entry<Path, Optional<Path>> entry : staged.entrySet()) {
      Path place = root.resolve(entry.getKey());
      if (entry.getValue().isEmpty() && Files.isRegularFile(place)) {
        move(place, freshName());
        emptied.add(place.getParent());
      }
    }
    for (Map.Entry<Path, Optional<Path>> entry : staged.entrySet()) {
      if (entry.getValue().isPresent()) {
        Path place = root.resolve(entry.getKey());
        if (Files.exists(place)) {
          move(place, freshName());
        }
        makeFolders(entry.getKey().getParent());
        move(entry.getValue().get(), place);
      }
    }
    emptied.forEach(this::prune);
  }

  private void move(Path from, Path to) throws IOException {
    Files.move(from, to);
    undoing.push(() -> Files.move(to, from));
  }

  private void makeFolders(@Nullable Path path) throws IOException {
    if (path != null && !Files.isDirectory(root.resolve(path))) {
      makeFolders(path.getParent());
      Files.createDirectory(root.resolve(path));
      undoing.push(() -> Files.delete(root.resolve(path)));
    }
  }

  /** Removes the folders that deleting files has left empty, as patch and git do. */
  private void prune(Path emptied) {
    Path folder = emptied;
    while (folder != null
        && !folder.equals(root)
        && Files.isDirectory(folder)
        && folder.toFile().delete()) {
      folder = folder.getParent();
    }
  }

  private void undo(Exception cause) throws IOException {
    try {
      while (!undoing.isEmpty()) {
        undoing.pop().run();
      }
    } catch (IOException e) {
      e.addSuppressed(cause);
      staging.publish();
      throw new IOException(
          "the patch is half applied; the old files are in bigdiff-originals-*", e);
    }
  }

  @Override
  public void close() {
    staging.close();
  }
}
