package dev.bigdiff.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.internal.lockstep.LockStep;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.Seekable;
import dev.bigdiff.core.spi.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockStepTest {
  private static final int ROWS = 500;

  @TempDir
  Path folder;

  @Test
  void cancelsEveryRowOfAFileInOrder() throws IOException {
    assertThat(run(ROWS, ROWS)).contains(new LockStep.Outcome(ROWS, ROWS, ROWS));
  }

  @Test
  void seesARepeatedKeyWhereverBatchesAndStretchesEnd() throws IOException {
    for (int repeat = 1; repeat < ROWS; repeat++) {
      assertThat(run(repeat, ROWS)).as("left row %d", repeat).isEmpty();
      assertThat(run(ROWS, repeat)).as("right row %d", repeat).isEmpty();
    }
  }

  /** The row numbered {@code repeat} has the key of the one before. */
  private RowSource write(String name, int repeat) throws IOException {
    StringBuilder text = new StringBuilder("id,value\n");
    for (int row = 0; row < ROWS; row++) {
      text.append(row == repeat ? row - 1 : row).append(",a").append(row).append('\n');
    }
    return RowSource.of(Files.writeString(folder.resolve(name), text));
  }

  private Optional<LockStep.Outcome> run(int leftRepeat, int rightRepeat) throws IOException {
    ReadLimits limits = new ReadLimits(folder, 72, 1 << 20);
    try (Table left = write("a.csv", leftRepeat).open(limits);
        Table right = write("b.csv", rightRepeat).open(limits)) {
      return new LockStep((Seekable) left, (Seekable) right, new int[] {0}, 1)
          .run(2, side -> new Unused());
    }
  }

  private static final class Unused implements LockStep.Intake {
    @Override
    public void look(RowBatch batch, long advance) {}

    @Override
    public void take(RowBatch batch) {}

    @Override
    public void finish() {}
  }
}
