package dev.bigdiff.text.internal.patch;

import dev.bigdiff.base.internal.Draft;
import dev.bigdiff.base.internal.Swap;
import dev.bigdiff.text.internal.lines.Spool;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A folder with changes that are not made yet. New content waits in a hidden folder, and {@link
 * #commit} swaps it in. Paths are relative.
 */
final class StagedTree implements AutoCloseable {
  private final Path root;
  private final Draft staging;

  /** For each path that changes, the file that holds its content, or none if it is deleted. */
  private final Map<Path, Optional<Path>> staged = new LinkedHashMap<>();

  /** What is on disk, which is asked several times of each path. */
  private final Map<Path, Boolean> isFile = new HashMap<>();

  private int stagedFiles;

  /** To be committed, {@code stagingParent} must be the root. */
  StagedTree(Path root, Path stagingParent) throws IOException {
    this.root = root;
    staging = Draft.folderInside(stagingParent);
  }

  /** Where the present content of a file is, if it exists. */
  Optional<Path> content(Path path) {
    Optional<Path> changed = staged.get(path);
    return changed != null ? changed : Optional.of(root.resolve(path)).filter(this::isFile);
  }

  private boolean isFile(Path place) {
    return isFile.computeIfAbsent(place, Files::isRegularFile);
  }

  /** Returns a file to give to {@link #put}. */
  Path write(Spool.Producer content) throws IOException {
    Path file = staging.path().resolve(Integer.toString(stagedFiles++));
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
    if (isFile(place) || !Files.isDirectory(place)) {
      return !isFile(place) && Files.exists(place);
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
    Swap swap = new Swap(staging);
    Set<Path> emptied = new HashSet<>();
    for (Map.Entry<Path, Optional<Path>> entry : staged.entrySet()) {
      Path place = root.resolve(entry.getKey());
      if (entry.getValue().isEmpty() && Files.isRegularFile(place)) {
        swap.remove(entry.getKey());
        emptied.add(place.getParent());
      }
    }
    for (Map.Entry<Path, Optional<Path>> entry : staged.entrySet()) {
      if (entry.getValue().isPresent()) {
        swap.put(entry.getKey(), entry.getValue().get());
      }
    }
    swap.commit();
    emptied.forEach(this::prune);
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

  @Override
  public void close() {
    staging.close();
  }
}
