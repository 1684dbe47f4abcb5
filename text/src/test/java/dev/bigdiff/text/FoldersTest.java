package dev.bigdiff.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.base.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void onlyEqualFilesArePassedOverAndTheRestKeepTheirOrder(int threads, @TempDir Path folder)
      throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int[] sizes = {0, 1, 100, 100, 100, 100, 65_535, 65_536, 131_072};
    List<String> unequal = new ArrayList<>();
    for (int file = 1000; file < 1600; file++) {
      String name = "d" + file / 100 + "/f" + file;
      byte[] left = new byte[sizes[random.nextInt(sizes.length)]];
      int fate = random.nextInt(8);
      byte[] right = Arrays.copyOf(left, left.length + (fate == 0 ? 1 : 0));
      if (fate == 1 && right.length > 0) {
        right[right.length - 1] = 1;
      }
      write(folder.resolve("left/" + name), left);
      // A folder against a file is entered only if the visitor says so.
      write(folder.resolve("right/" + name + (file % 250 == 0 ? "/inner" : "")), right);
      if (file % 250 == 0) {
        unequal.addAll(List.of(name, name + "/inner"));
      } else if (!Arrays.equals(left, right)) {
        unequal.add(name);
      }
    }
    List<String> visited = new ArrayList<>();
    Thread caller = Thread.currentThread();

    Folders.walkUnequal(
        folder.resolve("left"),
        folder.resolve("right"),
        List.of(),
        Limits.defaults().withThreads(threads),
        pair -> {
          assertThat(Thread.currentThread()).isSameAs(caller);
          visited.add(pair.name());
          return pair.rightKind() == FilePair.Kind.FOLDER;
        });

    assertThat(visited).isEqualTo(unequal);
  }

  private static void write(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
  }
}
