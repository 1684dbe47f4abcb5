package dev.bigdiff.core.spi;

import dev.bigdiff.core.Schema;
import dev.bigdiff.core.internal.source.SpooledTable;

/** Rows that can be read only once, in order. One thread calls it at a time. */
public interface RowFeed {
  /** Takes one row's values, in the order of the columns. */
  interface Values {
    void add(byte[] bytes, int from, int length);

    void addNull();
  }

  /** Gives the next row to {@code values}, or returns false at the end. */
  boolean next(Values values);

  /** A table of these rows, which spools them to a temporary file as it is scanned. */
  default Table spool(String name, Schema schema, ReadLimits limits) {
    return new SpooledTable(name, schema, this, limits);
  }
}
