package dev.bigdiff.text.internal.patch;

import dev.bigdiff.text.PatchResult;
import dev.bigdiff.text.internal.lines.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies a patch to a folder: all of it, or none. */
public final class TreePatcher {
  private final PatchSettings settings;
  private final TreePaths paths;
  private final StagedTree tree;
  private final FilePatcher patcher;
  private final Set<String> touched = new LinkedHashSet<>();

  private TreePatcher(PatchSettings settings, TreePaths paths, StagedTree tree) {
    this.settings = settings;
    this.paths = paths;
    this.tree = tree;
    patcher = new FilePatcher(settings);
  }

  public static PatchResult apply(
      List<FilePatch> patches, Path folder, PatchSettings settings, boolean commits)
      throws IOException {
    Path root = folder.toRealPath();
    TreePaths paths = new TreePaths(root, settings.strip(), patches);
    try (StagedTree tree =
        new StagedTree(root, commits ? root : settings.limits().temp())) {
      TreePatcher run = new TreePatcher(settings, paths, tree);
      for (FilePatch patch : patches) {
        if (!paths.onlyRepeats(patch)) {
          run.stage(patch);
        }
      }
      tree.obstructed()
          .ifPresent(path -> run.patcher.fail(path.toString(), "a file or folder is in its way"));
      if (commits && !run.patcher.hasFailed()) {
        tree.commit();
      }
      return run.patcher.result(List.copyOf(run.touched));
    }
  }

  private void stage(FilePatch patch) throws IOException {
    Path left = paths.resolve(patch.left.name.isEmpty() ? patch.right.name : patch.left.name);
    Path right = paths.resolve(patch.right.name.isEmpty() ? patch.left.name : patch.right.name);
    if (patch.relation == FilePatch.Relation.SAME_FILE) {
      // Of "x.orig" and "x", or "x" and "x.new", the file is the one that is here, or the shorter.
      boolean rightIsIt = !patch.left.exists
          || (patch.right.exists
              && tree.content(right).isPresent()
              && (tree.content(left).isEmpty()
                  || right.toString().length() < left.toString().length()));
      stage(patch, rightIsIt ? right : left, rightIsIt ? right : left);
    } else if (!patch.undoesCopy && tree.content(right).isPresent()) {
      patcher.fail(
          right.toString(), "the patch creates this file from " + left + ", but it exists");
    } else {
      stage(patch, left, right);
    }
  }

  private void stage(FilePatch patch, Path from, Path to) throws IOException {
    Optional<Path> source = tree.content(from);
    if (source.isEmpty() && patch.left.exists) {
      patcher.fail(from.toString(), "no such file in the target; check the folder and -p");
      return;
    }
    try (Document before = source.isPresent()
        ? Document.open(source.get(), settings.limits())
        : Document.empty(from.toString(), settings.limits())) {
      patcher.apply(patch, before, from.toString(), (patched, exists) -> {
        Path file = tree.write(patched);
        setPermissions(file, source, patch);
        if (patch.undoesCopy) {
          deleteCopy(from, file, to);
          return;
        }
        if (patch.relation == FilePatch.Relation.RENAME || !exists) {
          tree.delete(from);
        }
        if (exists) {
          tree.put(to, file);
        }
        touched.add(to.toString());
      });
    }
  }

  private void deleteCopy(Path copy, Path unpatchedCopy, Path original) throws IOException {
    Optional<Path> content = tree.content(original);
    if (content.isPresent() && Files.mismatch(content.get(), unpatchedCopy) < 0) {
      tree.delete(copy);
      touched.add(copy.toString());
    } else {
      patcher.fail(copy.toString(), "it is no longer the patch's copy of " + original);
    }
  }

  private static void setPermissions(Path file, Optional<Path> source, FilePatch patch)
      throws IOException {
    if (Files.getFileAttributeView(file, PosixFileAttributeView.class) == null) {
      return;
    }
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(source.orElse(file));
    Boolean executable = patch.right.executable;
    if (executable != null) {
      // Each of owner, group and others has read, write and execute; those who read may execute.
      PosixFilePermission[] all = PosixFilePermission.values();
      for (int read = 0; read < all.length; read += 3) {
        permissions.remove(all[read + 2]);
        if (executable && permissions.contains(all[read])) {
          permissions.add(all[read + 2]);
        }
      }
    }
    Files.setPosixFilePermissions(file, permissions);
  }
}
