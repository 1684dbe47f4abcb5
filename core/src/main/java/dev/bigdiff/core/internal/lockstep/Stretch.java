package dev.bigdiff.core.internal.lockstep;

import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.Seekable;
import org.jspecify.annotations.Nullable;

/**
 * One thread's reading of one side between two cuts. It checks that keys ascend up to and including a
 * row that starts exactly at the second cut. So if all stretches pass, they hold each row once and
 * no key twice.
 */
final class Stretch implements AutoCloseable {
  private final Seekable.Cursor cursor;
  private final KeyOrder order;
  private final LockStep.Intake intake;

  private long next;
  private long stop;
  private @Nullable Fields previous;
  private boolean atEnd;
  private boolean failed;

  /** The rows at hand, of which the first {@link #count} are in the stretch. */
  RowBatch batch = new RowBatch(0);

  int count;

  /** The first row that is neither cancelled nor kept. */
  int row;

  private int kept;
  private long rowsRead;

  Stretch(Seekable.Cursor cursor, KeyOrder order, LockStep.Intake intake) {
    this.cursor = cursor;
    this.order = order;
    this.intake = intake;
  }

  void start(long from, long to) {
    next = from;
    stop = to;
    atEnd = from == to;
    previous = null;
  }

  /** Whether a row is at hand, after reading on if need be. */
  boolean fill() {
    while (row == count && !failed) {
      if (kept > 0) {
        batch.truncate(kept);
        intake.take(batch);
      }
      row = 0;
      count = 0;
      kept = 0;
      if (atEnd) {
        return false;
      }
      failed = !read();
    }
    return !failed;
  }

  /** Passes on the row at hand, as one that the other side may lack. */
  void keep() {
    batch.move(row++, kept++);
  }

  void keepBatch() {
    while (row < count) {
      keep();
    }
  }

  boolean hasFailed() {
    return failed;
  }

  long rowsRead() {
    return rowsRead;
  }

  private boolean read() {
    RowBatch rows = cursor.read(next);
    if (rows == null) {
      return false;
    }
    batch = rows;
    int size = rows.size();
    count = size;
    while (count > 0 && rows.locator(count - 1) >= stop) {
      count--;
    }
    boolean meetsCut = count < size
        ? rows.locator(count) == stop
        : cursor.reached() != Seekable.END || stop == Seekable.END;
    if (!meetsCut || !ascends(Math.min(size, count + 1))) {
      return false;
    }
    intake.look(rows, count == 0 ? 0 : rows.locator(count - 1) - next);
    rowsRead += count;
    // The row at the cut is always read, to be held against the one before.
    next = cursor.reached();
    atEnd = count < size || next == Seekable.END;
    return true;
  }

  private boolean ascends(int rows) {
    if (rows == 0) {
      return true;
    }
    if ((previous != null && order.compare(previous, batch.row(0)) >= 0)
        || !order.ascends(batch, rows)) {
      return false;
    }
    previous = order.keep(batch.row(rows - 1));
    return true;
  }

  @Override
  public void close() {
    cursor.close();
  }
}
