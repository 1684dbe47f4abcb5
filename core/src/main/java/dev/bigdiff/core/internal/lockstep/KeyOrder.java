package dev.bigdiff.core.internal.lockstep;

import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.spi.Fields;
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
    byte[] aData = a.data();
    byte[] bData = b.data();
    int aStart = a.start(column);
    int bStart = b.start(column);
    if (aLength == bLength
        && aLength <= Long.BYTES
        && aStart <= aData.length - Long.BYTES
        && bStart <= bData.length - Long.BYTES) {
      long mask = Bytes.firstWordMask(aLength);
      return Long.compareUnsigned(
          Long.reverseBytes(Bytes.getLong(aData, aStart) & mask),
          Long.reverseBytes(Bytes.getLong(bData, bStart) & mask));
    }
    return Arrays.compareUnsigned(aData, aStart, aStart + aLength, bData, bStart, bStart + bLength);
  }
}
