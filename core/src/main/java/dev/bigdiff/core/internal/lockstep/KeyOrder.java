package dev.bigdiff.core.internal.lockstep;

import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowBatch;
import java.util.Arrays;

/**
 * The order that rows seem to be in. Each column goes by length and then bytes, as whole numbers do,
 * until a sample shows that it goes by bytes alone. NULL counts as empty.
 *
 * <p>Any order would do for proof: keys that ascend in it are all different.
 */
final class KeyOrder {
  private final int[] columns;
  private final boolean[] notByLength;
  private final boolean[] notByBytes;

  KeyOrder(int[] columns) {
    this.columns = columns;
    notByLength = new boolean[columns.length];
    notByBytes = new boolean[columns.length];
  }

  /** A copy of the row that is enough for comparing. */
  Fields keep(Fields row) {
    int last = 0;
    for (int column : columns) {
      last = Math.max(last, column);
    }
    return row.copy(last + 1);
  }

  /** Takes two rows that must ascend, and returns whether some order still fits all that it took. */
  boolean learn(Fields earlier, Fields later) {
    for (int i = 0; i < columns.length; i++) {
      int byBytes = compare(earlier, later, columns[i], false);
      if (byBytes != 0) {
        notByBytes[i] |= byBytes > 0;
        notByLength[i] |= compare(earlier, later, columns[i], true) > 0;
        return !notByBytes[i] || !notByLength[i];
      }
    }
    return false;
  }

  /** Whether each of the first rows is above the one before. */
  boolean ascends(RowBatch batch, int rows) {
    byte[] data = batch.data();
    int[] bounds = batch.bounds();
    int stride = batch.stride();
    boolean byLength = !notByLength[0];
    Fields before = new Fields();
    long lastRank = Long.MIN_VALUE;
    for (int row = 0, slot = 2 * columns[0]; row < rows; row++, slot += stride) {
      long rank = rank(data, bounds[slot], Math.max(0, bounds[slot + 1] - bounds[slot]), byLength);
      if (row > 0
          && rank <= lastRank
          && compare(before.pointAt(data, bounds, (row - 1) * stride), batch.row(row)) >= 0) {
        return false;
      }
      lastRank = rank;
    }
    return true;
  }

  /** A value's first bytes as a number: a higher rank proves a higher value. */
  private static long rank(byte[] data, int start, int length, boolean byLength) {
    long head = Long.reverseBytes(
        Bytes.getLong(data, start) & Bytes.firstWordMask(Math.min(length, Long.BYTES)));
    return byLength
        ? (length < 1 << 7 ? (long) length << 56 | head >>> 8 : Long.MAX_VALUE)
        : head >>> 1;
  }

  int compare(Fields a, Fields b) {
    int order = 0;
    for (int i = 0; i < columns.length && order == 0; i++) {
      order = compare(a, b, columns[i], !notByLength[i]);
    }
    return order;
  }

  private static int compare(Fields a, Fields b, int column, boolean byLength) {
    int aLength = Math.max(0, a.length(column));
    int bLength = Math.max(0, b.length(column));
    if (byLength && aLength != bLength) {
      return aLength - bLength;
    }
    return Arrays.compareUnsigned(
        a.data(),
        a.start(column),
        a.start(column) + aLength,
        b.data(),
        b.start(column),
        b.start(column) + bLength);
  }
}
