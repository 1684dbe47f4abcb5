package dev.bigdiff.core.internal.value;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.ValueRule;
import dev.bigdiff.core.spi.Fields;
import java.util.List;

/** Writes some columns of one side's rows in canonical form. One thread owns and reuses it. */
public final class RowEncoder {
  private final int[] positions;
  private final ValueRule[] rules;
  private final boolean[] verbatim;
  private final boolean allVerbatim;
  private final Canonical canonical = new Canonical();
  private final ByteBuilder value = new ByteBuilder();

  public RowEncoder(List<Plan.Pair> columns, Side side) {
    positions = new int[columns.size()];
    rules = new ValueRule[columns.size()];
    verbatim = new boolean[columns.size()];
    for (int i = 0; i < rules.length; i++) {
      positions[i] = columns.get(i).position(side);
      rules[i] = columns.get(i).rule();
      verbatim[i] = rules[i].isVerbatim();
    }
    // The tight loop reserves room for the longest short fields, which a very wide row would waste.
    allVerbatim = positions.length <= 1024
        && columns.stream().allMatch(column -> column.rule().isVerbatim());
  }

  /** Appends the columns as a {@link PackedRow}. */
  public void appendPacked(Fields row, ByteBuilder out) {
    if (allVerbatim && PackedRow.appendShortFields(row, positions, out)) {
      return;
    }
    for (int i = 0; i < positions.length; i++) {
      int length = row.length(positions[i]);
      if (verbatim[i] && length != Fields.NULL) {
        PackedRow.appendField(row.data(), row.start(positions[i]), length, out);
      } else {
        length = encode(row, i);
        PackedRow.appendField(value.array(), 0, length, out);
      }
    }
  }

  /**
   * Appends bytes that sort as the rows do, column by column with NULL first. A value is led by 1
   * and ends with 0 0; a zero within it becomes 0 1.
   */
  public void appendSortable(Fields row, ByteBuilder out) {
    for (int i = 0; i < positions.length; i++) {
      int length = encode(row, i);
      if (length == Fields.NULL) {
        out.write(0);
        continue;
      }
      out.write(1);
      for (int from = 0; from <= length; ) {
        int zero = Bytes.indexOf(value.array(), from, length, (byte) 0);
        out.write(value.array(), from, zero - from);
        out.write(0);
        out.write(zero < length ? 1 : 0);
        from = zero + 1;
      }
    }
  }

  /** Whether column {@code index} has the same canonical value here as in the other side's row. */
  public boolean agrees(int index, Fields row, RowEncoder other, Fields otherRow) {
    int start = row.start(positions[index]);
    int length = row.length(positions[index]);
    int otherStart = otherRow.start(other.positions[index]);
    int otherLength = otherRow.length(other.positions[index]);
    return same(row.data(), start, length, otherRow.data(), otherStart, otherLength)
        || ((!verbatim[index] || (length | otherLength) < 0)
            && agreesEncoded(index, row, other, otherRow));
  }

  private boolean agreesEncoded(int index, Fields row, RowEncoder other, Fields otherRow) {
    int length = encode(row, index);
    int otherLength = other.encode(otherRow, index);
    return same(value.array(), 0, length, other.value.array(), 0, otherLength);
  }

  private static boolean same(
      byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    return aLength == bLength && (aLength <= 0 || Bytes.equal(a, aStart, b, bStart, aLength));
  }

  /** Leaves a column's canonical form in {@link #value}, and returns its length or NULL's. */
  private int encode(Fields row, int index) {
    value.clear();
    int length = row.length(positions[index]);
    if (length == Fields.NULL) {
      return rules[index].foldNull() ? 0 : Fields.NULL;
    }
    canonical.append(rules[index], row.data(), row.start(positions[index]), length, value);
    return value.length();
  }
}
