package dev.bigdiff.core.internal.explain;

import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.value.Cell;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowFetcher;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Each side's first rows, read again only if advice must be checked against values that agree. */
public final class FirstRows {
  private static final int MOST_ROWS = 1000;

  private final Function<Side, RowFetcher> fetchers;
  private final long[][] locators = {{}, {}};

  public FirstRows(Function<Side, RowFetcher> fetchers) {
    this.fetchers = fetchers;
  }

  /** Only each side's first batch counts in the end, whatever the threads. */
  public synchronized void look(Side side, RowBatch batch) {
    long[] known = locators[side.index()];
    if (batch.size() > 0 && (known.length == 0 || batch.locator(0) < known[0])) {
      locators[side.index()] = new long[Math.min(MOST_ROWS, batch.size())];
      Arrays.setAll(locators[side.index()], batch::locator);
    }
  }

  /** The texts of those values that pass a test. */
  Set<String> find(Side side, Plan.Pair column, Predicate<Cell> test) {
    Set<String> texts = new HashSet<>();
    Cell cell = new Cell(column, side);
    long[] wanted = locators[side.index()];
    try (RowFetcher fetcher = fetchers.apply(side)) {
      for (int done = 0; done < wanted.length; ) {
        RowBatch batch = fetcher.fetch(wanted, done, wanted.length);
        for (int row = 0; row < batch.size(); row++, done++) {
          if (cell.load(batch.row(row)) && test.test(cell)) {
            texts.add(cell.text());
          }
        }
      }
    }
    return texts;
  }
}
