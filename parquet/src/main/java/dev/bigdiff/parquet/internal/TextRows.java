package dev.bigdiff.parquet.internal;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.RowBatch;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes batches of a row group's rows, with some of their fields as text. One thread owns it. */
final class TextRows implements AutoCloseable {
  private final GroupReader group;
  private final int[] fields;
  private final ColumnSet columns;
  private final ReadLimits limits;
  private final ByteBuilder text = new ByteBuilder();
  private final RowBatch batch;
  private final int mostRows;
  private Cells[] cells = {};
  private boolean fits;
  private @Nullable Spool spool;

  /** The locators of the rows in the spool, of which those before {@link #nextSpooled} are read. */
  private long[] spooled = {};

  private int nextSpooled;

  TextRows(GroupReader group, int[] fields) {
    this.group = group;
    this.fields = fields;
    limits = group.limits();
    columns = new ColumnSet(group, fields);
    batch = new RowBatch(group.width());
    mostRows = Math.max(1, limits.batchBytes() / Integer.BYTES / batch.stride());
  }

  /** Starts again from the first row of the slice's row group. */
  void open(Slice slice) {
    open(slice, false);
  }

  /** The same, and with {@code byColumn} reads one column at a time even if all would fit. */
  void open(Slice slice, boolean byColumn) {
    columns.open(slice);
    cells = columns.cells();
    fits = !byColumn && group.fit(fields);
    spooled = new long[0];
    nextSpooled = 0;
  }

  /** Whether {@link #add} can read this row without a call of {@link #prepare}. */
  boolean isReady(long locator) {
    return fits
        ? locator >= columns.position()
        : Arrays.binarySearch(spooled, nextSpooled, spooled.length, locator) >= 0;
  }

  /** Makes ready the rows of the slice at some rising locators, which are only asked for if needed. */
  void prepare(Slice slice, long first, Supplier<long[]> locators) {
    if (first < columns.position()) {
      open(slice);
    }
    if (!fits) {
      if (spool == null) {
        spool = new Spool(fields.length, group.threadBytes(), limits);
      }
      spooled = locators.get();
      nextSpooled = 0;
      cells = spool.fill(columns, spooled);
    }
  }

  void startBatch() {
    text.clear();
    batch.reset(text.array());
  }

  boolean isFull() {
    return batch.size() >= mostRows || text.length() >= limits.batchBytes();
  }

  /** Adds the rows from a locator until the batch is full, and returns the locator after them. */
  long addFrom(long first, long end) {
    if (fields.length == 0) {
      batch.addRange(first, (int) Math.min(end - first, mostRows));
    } else {
      do {
        add(first + batch.size());
      } while (first + batch.size() < end && !isFull());
    }
    return first + batch.size();
  }

  void add(long locator) {
    long gap = fits ? columns.claim(locator, locator + 1) : claimSpooled(locator);
    int[] bounds = batch.bounds();
    int first = batch.size() * batch.stride();
    int rowStart = text.length();
    int i = 0;
    try {
      for (; i < fields.length; i++) {
        if (gap > 0) {
          cells[i].skip(gap);
        }
        int start = text.length();
        int slot = first + 2 * fields[i];
        bounds[slot] = start;
        bounds[slot + 1] = cells[i].next(text) ? text.length() : start + Fields.NULL;
        if (text.length() - rowStart > limits.recordBytes()) {
          throw new Unreadable(limits.tooLarge());
        }
      }
    } catch (RuntimeException e) {
      throw group.failure(fields[i], e);
    }
    batch.add(locator);
  }

  private int claimSpooled(long locator) {
    int from = nextSpooled;
    while (spooled[nextSpooled] < locator) {
      nextSpooled++;
    }
    return nextSpooled++ - from;
  }

  RowBatch finishBatch() {
    batch.moveData(text.array());
    return batch;
  }

  @Override
  public void close() {
    if (spool != null) {
      spool.close();
    }
  }
}
