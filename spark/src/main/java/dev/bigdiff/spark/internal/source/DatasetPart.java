package dev.bigdiff.spark.internal.source;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.core.spi.ColumnarTable;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowScanner;
import dev.bigdiff.core.spi.cluster.ClusterTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;

/** One partition of a dataset. Only the fields that are asked for become text. */
final class DatasetPart implements ClusterTable.Part {
  private final Iterator<Block> blocks;
  private final TypedForm form;
  private Block block = new Block.OfRows(List.of());
  private long firstRow;

  /** One of the sums that a scanner gives each row. */
  private record Lane(List<Integer> columns, List<Block.ColumnHasher> hashers) {}

  DatasetPart(Iterator<Block> blocks, TypedForm form) {
    this.blocks = blocks;
    this.form = form;
  }

  @Override
  public RowScanner scanner(int[] fields, List<ColumnarTable.Digest> digests) {
    List<Lane> lanes = new ArrayList<>();
    for (ColumnarTable.Digest digest : digests) {
      List<Integer> columns = IntStream.of(digest.columns()).boxed().toList();
      for (long seed : digest.seeds()) {
        SplittableRandom seeds = new SplittableRandom(seed);
        lanes.add(new Lane(
            columns,
            columns.stream()
                .map(column -> new Block.ColumnHasher(form.types().get(column), seeds))
                .toList()));
      }
    }
    long[][] sums = new long[lanes.size()][0];
    RowBatch batch = new RowBatch(form.types().size());
    ByteBuilder text = new ByteBuilder();
    return () -> {
      if (!blocks.hasNext()) {
        return null;
      }
      firstRow += batch.size();
      block = blocks.next();
      writeFields(fields, batch, text);
      Arrays.setAll(sums, lane -> digest(lanes.get(lane), sums[lane]));
      batch.setDigests(sums, 0);
      return batch;
    };
  }

  @Override
  public void carry(RowBatch batch, int row, ByteBuilder out) {
    form.pack(block.row(row), out);
  }

  private long[] digest(Lane lane, long[] earlier) {
    long[] sums = earlier.length < block.size() ? new long[block.size()] : earlier;
    Arrays.fill(sums, 0);
    for (int i = 0; i < lane.columns.size(); i++) {
      block.digest(lane.columns.get(i), lane.hashers.get(i), sums);
    }
    return sums;
  }

  private void writeFields(int[] fields, RowBatch batch, ByteBuilder text) {
    text.clear();
    batch.reset(text.array());
    batch.addRange(firstRow, block.size());
    int[] bounds = batch.bounds();
    for (int row = 0; row < block.size() && fields.length > 0; row++) {
      InternalRow values = block.row(row);
      for (int column : fields) {
        int slot = row * batch.stride() + 2 * column;
        bounds[slot] = text.length();
        if (values.isNullAt(column)) {
          bounds[slot + 1] = text.length() + Fields.NULL;
        } else {
          form.types().get(column).write(values, column, text);
          bounds[slot + 1] = text.length();
        }
      }
    }
    batch.moveData(text.array());
  }
}
