package dev.bigdiff.core.spi.cluster;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.internal.value.PackedRow;
import dev.bigdiff.core.spi.Fields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change in a cluster's result, with its rows as their parts carried them.
 *
 * @param before null for an added row
 * @param after null for a removed row
 * @param columns which of the plan's values differ
 */
@SuppressWarnings("ArrayRecordComponent")
public record CarriedChange(byte @Nullable [] before, byte @Nullable [] after, BitSet columns) {
  private static final int FIELDS = 3;
  private static final byte[] NONE = {};

  /** Of the row after, only what lies between the bytes that both rows start and end with is stored. */
  public void appendTo(ByteBuilder parcel) {
    int head = 0;
    int tail = 0;
    if (before != null && after != null) {
      int shorter = Math.min(before.length, after.length);
      int mismatch = Arrays.mismatch(before, after);
      head = mismatch < 0 ? shorter : mismatch;
      while (tail + Long.BYTES <= shorter - head
          && Bytes.getLong(before, before.length - tail - Long.BYTES)
              == Bytes.getLong(after, after.length - tail - Long.BYTES)) {
        tail += Long.BYTES;
      }
    }
    parcel.writeOrderedLong((long) head << Integer.SIZE | tail);
    appendField(before, 0, 0, parcel);
    appendField(after, head, tail, parcel);
    appendField(columns.toByteArray(), 0, 0, parcel);
  }

  private static void appendField(byte @Nullable [] bytes, int head, int tail, ByteBuilder parcel) {
    PackedRow.appendField(
        bytes == null ? NONE : bytes,
        head,
        bytes == null ? Fields.NULL : bytes.length - head - tail,
        parcel);
  }

  public static List<CarriedChange> allIn(byte[] parcel) {
    List<CarriedChange> changes = new ArrayList<>();
    int[] bounds = new int[2 * FIELDS];
    for (int at = 0; at < parcel.length; at = bounds[2 * FIELDS - 1]) {
      long shared = Bytes.getOrderedLong(parcel, at);
      PackedRow.unpack(parcel, at + Long.BYTES, FIELDS, bounds, 0);
      changes.add(new CarriedChange(
          field(parcel, bounds, 0),
          shared == 0
              ? field(parcel, bounds, 1)
              : wholeAfter(parcel, bounds, (int) (shared >>> Integer.SIZE), (int) shared),
          BitSet.valueOf(requireNonNull(field(parcel, bounds, 2)))));
    }
    return changes;
  }

  private static byte[] wholeAfter(byte[] parcel, int[] bounds, int head, int tail) {
    int middle = bounds[3] - bounds[2];
    byte[] after = new byte[head + middle + tail];
    System.arraycopy(parcel, bounds[0], after, 0, head);
    System.arraycopy(parcel, bounds[2], after, head, middle);
    System.arraycopy(parcel, bounds[1] - tail, after, head + middle, tail);
    return after;
  }

  private static byte @Nullable [] field(byte[] parcel, int[] bounds, int index) {
    int start = bounds[2 * index];
    int end = bounds[2 * index + 1];
    return end < start ? null : Arrays.copyOfRange(parcel, start, end);
  }
}
