package dev.bigdiff.spark.internal.source;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.bigdiff.base.internal.ByteBuilder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Some rows of a dataset, valid until the next block is taken. */
interface Block {
  int size();

  /** A view that the next call may reuse. */
  InternalRow row(int row);

  /** Adds the hash of each row's value to its sum. */
  void digest(int column, ColumnHasher hasher, long[] sums);

  /** A hash function for one column. One thread owns it. */
  final class ColumnHasher {
    private final SparkType type;
    private final Hasher64 hasher;
    private final long nullHash;
    private final ByteBuilder scratch = new ByteBuilder();

    ColumnHasher(SparkType type, SplittableRandom seeds) {
      this.type = type;
      hasher = Hashing.rapidhashV3(seeds.nextLong());
      nullHash = seeds.nextLong();
    }

    long hash(SpecializedGetters values, int at) {
      return values.isNullAt(at) ? nullHash : type.hash(values, at, hasher, scratch);
    }
  }

  /** Columns as a reader of Parquet or ORC decoded them. */
  record OfColumns(ColumnarBatch batch) implements Block {
    @Override
    public int size() {
      return batch.numRows();
    }

    @Override
    public InternalRow row(int row) {
      return batch.getRow(row);
    }

    @Override
    public void digest(int column, ColumnHasher hasher, long[] sums) {
      ColumnarArray values = new ColumnarArray(batch.column(column), 0, size());
      for (int row = 0; row < size(); row++) {
        sums[row] += hasher.hash(values, row);
      }
    }
  }

  /** Copies of rows, which Spark itself reuses. */
  record OfRows(List<InternalRow> rows) implements Block {
    /** So few stay in the processor's cache while each column is hashed in turn. */
    private static final int MOST_ROWS = 256;

    private static final int MOST_BYTES = 128 << 10;

    static Iterator<Block> from(Iterator<InternalRow> source) {
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return source.hasNext();
        }

        @Override
        public Block next() {
          List<InternalRow> rows = new ArrayList<>();
          for (long bytes = 0;
              rows.size() < MOST_ROWS && bytes < MOST_BYTES && source.hasNext(); ) {
            InternalRow row = source.next().copy();
            bytes += row instanceof UnsafeRow packed ? packed.getSizeInBytes() : 0;
            rows.add(row);
          }
          return new OfRows(rows);
        }
      };
    }

    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public InternalRow row(int row) {
      return rows.get(row);
    }

    @Override
    public void digest(int column, ColumnHasher hasher, long[] sums) {
      for (int row = 0; row < rows.size(); row++) {
        sums[row] += hasher.hash(rows.get(row), column);
      }
    }
  }
}
