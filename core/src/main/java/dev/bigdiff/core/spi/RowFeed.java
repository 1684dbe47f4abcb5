package dev.bigdiff.core.spi;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.internal.source.SpooledTable;
import dev.bigdiff.core.internal.value.PackedRow;

/** Rows that can be read only once, in order. One thread calls it at a time. */
public interface RowFeed {
  /** Takes one row's values, in the order of the columns. */
  interface Values {
    void add(byte[] bytes, int from, int length);

    void addNull();

    /** Values that are appended to {@code out}, in a form that tells them apart. */
    static Values packingInto(ByteBuilder out) {
      return new Values() {
        @Override
        public void add(byte[] bytes, int from, int length) {
          PackedRow.appendField(bytes, from, length, out);
        }

        @Override
        public void addNull() {
          add(out.array(), 0, Fields.NULL);
        }
      };
    }
  }

  /** Gives the next row to {@code values}, or returns false at the end. */
  boolean next(Values values);

  /** A table of these rows, which spools them to a temporary file as it is scanned. */
  default Table spool(String name, Schema schema, ReadLimits limits) {
    return new SpooledTable(name, schema, this, limits);
  }
}
