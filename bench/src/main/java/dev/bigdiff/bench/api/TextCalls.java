package dev.bigdiff.bench.api;

import dev.bigdiff.base.Limits;
import dev.bigdiff.text.Algorithm;
import dev.bigdiff.text.Differ;
import dev.bigdiff.text.FilePair;
import dev.bigdiff.text.Folders;
import dev.bigdiff.text.Merge;
import dev.bigdiff.text.Patch;
import dev.bigdiff.text.Text;
import dev.bigdiff.text.TextDiff;
import dev.bigdiff.text.Unified;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** The part of the {@link ApiProgram} that diffs, patches and merges. Each returns whether the status is 1. */
record TextCalls(Words words, Limits limits, OutputStream out) {
  boolean diff() throws IOException {
    Differ differ = Differ.standard()
        .withLimits(limits)
        .withAlgorithm(Algorithm.valueOf(
            words.take("--algorithm").orElse("histogram").toUpperCase(Locale.ROOT)));
    Path left = Path.of(words.next());
    Path right = Path.of(words.next());
    if (!Files.isDirectory(left)) {
      return write(differ, left, right, UnaryOperator.identity());
    }
    AtomicBoolean different = new AtomicBoolean();
    Folders.walkUnequal(left, right, List.of(), limits, pair -> {
      if (pair.leftKind() == FilePair.Kind.FILE
          && write(differ, pair.left(), pair.right(), unified -> unified.forFile(pair))) {
        different.set(true);
      }
      return pair.leftKind() == FilePair.Kind.FOLDER;
    });
    return different.get();
  }

  private boolean write(Differ differ, Path left, Path right, UnaryOperator<Unified> heading) {
    try (Text before = Text.open(left, limits);
        Text after = Text.open(right, limits)) {
      TextDiff diff = differ.compare(before, after);
      heading.apply(diff.unified()).writeTo(out);
      return !diff.isEqual();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean patch() throws IOException {
    if (!words.has("-o")) {
      Path folder = Path.of(words.next());
      try (Text patch = open()) {
        return !Patch.parse(patch, limits).applyTo(folder).applied();
      }
    }
    try (Text target = open();
        Text patch = open()) {
      return !Patch.parse(patch, limits).applyTo(target, out).applied();
    }
  }

  boolean merge() throws IOException {
    try (Text base = open();
        Text ours = open();
        Text theirs = open()) {
      Merge merge = Differ.standard().withLimits(limits).merge(base, ours, theirs);
      merge.writeTo(out, Merge.Style.MARKERS);
      return !merge.conflicts().isEmpty();
    }
  }

  private Text open() {
    return Text.open(Path.of(words.next()), limits);
  }
}
