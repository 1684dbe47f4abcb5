package dev.bigdiff.core.spi.cluster;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.core.internal.value.PackedRow;
import dev.bigdiff.core.spi.Fields;

/** Writes and reads a fixed number of fields in few bytes, for parcels. One thread owns it. */
public final class CarriedFields {
  private final int[] bounds;
  private final Fields fields = new Fields();

  public CarriedFields(int width) {
    bounds = new int[2 * width];
  }

  /** Appends one field, whose length may be {@link Fields#NULL}. */
  public static void append(byte[] bytes, int from, int length, ByteBuilder out) {
    PackedRow.appendField(bytes, from, length, out);
  }

  public static void append(Fields row, int width, ByteBuilder out) {
    PackedRow.append(row, width, out);
  }

  /** A view of the fields that start at {@code from}, which the next call reuses. */
  public Fields read(byte[] bytes, int from) {
    PackedRow.unpack(bytes, from, bounds.length / 2, bounds, 0);
    return fields.pointAt(bytes, bounds, 0);
  }
}
