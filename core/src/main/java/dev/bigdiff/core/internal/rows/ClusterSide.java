package dev.bigdiff.core.internal.rows;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.cluster.Numbering;
import dev.bigdiff.core.internal.value.PackedRow;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowFeed;
import dev.bigdiff.core.spi.RowScanner;
import dev.bigdiff.core.spi.cluster.ClusterTable;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * What tasks know of a side once it has been scanned.
 *
 * @param firstBox where the requests for its first part go
 */
record ClusterSide(
    Side side,
    String name,
    Schema schema,
    ClusterTable.Carrier carrier,
    Numbering numbers,
    int firstBox)
    implements Serializable {
  /** The fields of some carried rows. */
  RowBatch unpack(List<byte[]> rows) {
    ByteBuilder packed = new ByteBuilder();
    RowFeed.Values values = RowFeed.Values.packingInto(packed);
    int[] starts = new int[rows.size()];
    for (int row = 0; row < starts.length; row++) {
      starts[row] = packed.length();
      carrier.unpack(rows.get(row), 0, rows.get(row).length, values);
    }
    RowBatch batch = new RowBatch(schema.width());
    batch.reset(packed.array());
    for (int row = 0; row < starts.length; row++) {
      PackedRow.unpack(
          packed.array(), starts[row], schema.width(), batch.bounds(), row * batch.stride());
      batch.add(row);
    }
    return batch;
  }

  /** Shows each batch of a part that has rows to compare, and returns how many rows the part has in all. */
  static long walk(RowScanner scanner, Plan plan, Side side, Consumer<RowBatch> visitor) {
    EmptyRows empty = EmptyRows.of(plan, side);
    long rows = 0;
    try (scanner) {
      for (RowBatch batch = scanner.next(); batch != null; batch = scanner.next()) {
        Workers.checkRunning();
        rows += batch.size();
        if (empty != null) {
          batch.removeIf(empty);
        }
        if (batch.size() > 0) {
          visitor.accept(batch);
        }
      }
    }
    return rows;
  }

  static byte[] carry(ClusterTable.Part part, RowBatch batch, int row) {
    ByteBuilder bytes = new ByteBuilder();
    part.carry(batch, row, bytes);
    return bytes.toArray();
  }
}
