package dev.bigdiff.core.internal.rows;

import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowScanner;
import org.jspecify.annotations.Nullable;

/** One reading of a part on a cluster, less the rows that are passed over for being empty. */
final class PartWalk implements AutoCloseable {
  private final RowScanner scanner;
  private final @Nullable EmptyRows empty;
  private long extent;

  PartWalk(RowScanner scanner, Plan plan, Side side) {
    this.scanner = scanner;
    empty = EmptyRows.of(plan, side);
  }

  /** The next batch that has rows to compare. */
  @Nullable
  RowBatch next() {
    for (RowBatch batch = scanner.next(); batch != null; batch = scanner.next()) {
      Workers.checkRunning();
      extent += batch.size();
      if (empty != null) {
        batch.removeIf(empty);
      }
      if (batch.size() > 0) {
        return batch;
      }
    }
    return null;
  }

  /** The rows so far, with those that were passed over. */
  long extent() {
    return extent;
  }

  @Override
  public void close() {
    scanner.close();
  }
}
