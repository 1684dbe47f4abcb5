package dev.bigdiff.parquet.internal;

import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowFetcher;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Reads rows again. Pages with none of them are passed over, and no other row is made text. */
final class SliceFetcher implements RowFetcher {
  /**
   * A page of each of so many columns outgrows the processor's cache. Where at most one row in {@link
   * #SPARSE} is wanted, going column by column and spooling the cells is then faster.
   */
  private static final int MANY_COLUMNS = 16;

  private static final int SPARSE = 16;

  private final ParquetTable table;
  private final GroupReader group;
  private final TextRows rows;

  /** The start of the slice that was last prepared. */
  private long prepared = -1;

  SliceFetcher(ParquetTable table, int[] fields) {
    this.table = table;
    group = table.groupReader();
    rows = new TextRows(group, fields);
  }

  @Override
  public RowBatch fetch(long[] locators, int from, int to) {
    long first = locators[from];
    Slice slice = table.sliceOf(first);
    int found = Arrays.binarySearch(locators, from, to, slice.end());
    int end = found < 0 ? -found - 1 : found;
    if (group.moveTo(slice)) {
      rows.open(slice, group.width() >= MANY_COLUMNS && end - from <= slice.rows() / SPARSE);
    }
    if (!rows.isReady(first)) {
      // A slice that is asked for twice has many suspects, and would be decompressed each time.
      boolean again = prepared == slice.start();
      prepared = slice.start();
      rows.prepare(
          slice,
          first,
          () -> again
              ? LongStream.range(first, slice.end()).toArray()
              : Arrays.copyOfRange(locators, from, end));
    }
    rows.startBatch();
    for (int i = from; i < end && !rows.isFull() && rows.isReady(locators[i]); i++) {
      rows.add(locators[i]);
    }
    return rows.finishBatch();
  }

  @Override
  public void close() {
    try (group) {
      rows.close();
    }
  }
}
