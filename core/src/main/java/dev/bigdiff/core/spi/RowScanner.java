package dev.bigdiff.core.spi;

import org.jspecify.annotations.Nullable;

/** One thread's share of a scan. Between them, a table's scanners yield each row once. */
public interface RowScanner extends AutoCloseable {
  /** More rows, in no order among batches, or null when none are left to take. */
  @Nullable
  RowBatch next();

  @Override
  default void close() {}
}
