package dev.bigdiff.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wherever GNU patch can apply a patch to a target that has changed since, the result is the same. */
class DriftedTargetTest {
  private static final int TRIALS = 150 * Integer.getInteger("bigdiff.rounds", 1);

  private final Random random = new Random(21);
  private int newLines;

  @TempDir
  Path folder;

  private String edited(List<String> original, int edits) {
    List<String> lines = new ArrayList<>(original);
    for (int edit = 0; edit < edits; edit++) {
      int at = random.nextInt(lines.size());
      switch (random.nextInt(3)) {
        case 0 -> lines.remove(at);
        case 1 -> lines.add(at, "new " + newLines++ + "\n");
        default -> lines.set(at, "-- " + newLines++ + "\n");
      }
    }
    return String.join("", lines);
  }

  @Test
  void agreesWithGnuPatch() throws Exception {
    List<String> base = IntStream.range(0, 60).mapToObj(line -> line + "\n").toList();
    for (int trial = 0; trial < TRIALS; trial++) {
      Unified patch = Differ.standard()
          .compare(String.join("", base), edited(base, 1 + random.nextInt(4)))
          .unified()
          .withContext(1 + random.nextInt(3));
      Files.writeString(folder.resolve(trial + ".patch"), patch.toString());
      Files.writeString(folder.resolve(trial + ".old"), edited(base, random.nextInt(4)));
    }
    Samples.shell(
        folder,
        "patch --version && for p in *.patch; do n=${p%.*};"
            + " patch -sf -F0 -r - -o $n.new $n.old $p || rm -f $n.new; done");

    int applied = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      Path byGnu = folder.resolve(trial + ".new");
      if (Files.exists(byGnu)) {
        String patch = Files.readString(folder.resolve(trial + ".patch"));
        assertThat(Patch.parse(patch).applyTo(Files.readString(folder.resolve(trial + ".old"))))
            .as(patch)
            .isEqualTo(Files.readString(byGnu));
        applied++;
      }
    }
    assertThat(applied).isBetween(TRIALS / 3, TRIALS - 1);
  }
}
