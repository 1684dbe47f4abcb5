package dev.bigdiff.spark.internal.source;

import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.Table;
import dev.bigdiff.core.spi.cluster.ClusterTable;

/** A side of a comparison on Spark. It holds nothing open, so it is its own source. */
public interface SparkTable extends ClusterTable, RowSource {
  @Override
  RowForm carrier();

  /** Whether it has applied the words for NULL that it was given. */
  default boolean readsNullWords() {
    return false;
  }

  @Override
  default Table open(ReadLimits limits) {
    return this;
  }
}
