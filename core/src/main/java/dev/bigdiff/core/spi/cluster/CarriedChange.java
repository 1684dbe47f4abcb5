package dev.bigdiff.core.spi.cluster;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.internal.ByteBuilder;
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

  public void appendTo(ByteBuilder parcel) {
    for (byte[] field : Arrays.asList(before, after, columns.toByteArray())) {
      PackedRow.appendField(
          field == null ? parcel.array() : field,
          0,
          field == null ? Fields.NULL : field.length,
          parcel);
    }
  }

  public static List<CarriedChange> allIn(byte[] parcel) {
    List<CarriedChange> changes = new ArrayList<>();
    int[] bounds = new int[2 * FIELDS];
    for (int at = 0; at < parcel.length; at = bounds[2 * FIELDS - 1]) {
      PackedRow.unpack(parcel, at, FIELDS, bounds, 0);
      changes.add(new CarriedChange(
          field(parcel, bounds, 0),
          field(parcel, bounds, 1),
          BitSet.valueOf(requireNonNull(field(parcel, bounds, 2)))));
    }
    return changes;
  }

  private static byte @Nullable [] field(byte[] parcel, int[] bounds, int index) {
    int start = bounds[2 * index];
    int end = bounds[2 * index + 1];
    return end < start ? null : Arrays.copyOfRange(parcel, start, end);
  }
}
