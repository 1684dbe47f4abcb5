package dev.bigdiff.report.internal.rows;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/** A differing row that a report may show, packed so that many fit in little memory. */
@SuppressWarnings("serial")
public final class RowCopy implements Serializable {
  /** By kind, and then as the comparison gave them. */
  public static final Comparator<RowCopy> AS_SHOWN =
      Comparator.comparing(RowCopy::kind).thenComparingLong(row -> row.arrival);

  static final Comparator<RowCopy> LUCKIEST_FIRST = (Comparator<RowCopy> & Serializable)
      (a, b) -> a.lot != b.lot ? Long.compare(a.lot, b.lot) : Long.compare(a.arrival, b.arrival);

  private static final int OBJECT_BYTES = 64;

  /** A hash of the row. The lowest are shown. */
  final long lot;

  /** Rises in the order of the result. */
  long arrival;

  private final Kind kind;
  private final byte[] packed;

  RowCopy(Kind kind, long lot, byte[] packed) {
    this.kind = kind;
    this.lot = lot;
    this.packed = packed;
  }

  public Kind kind() {
    return kind;
  }

  public long weight() {
    return (long) OBJECT_BYTES + packed.length;
  }

  /** One for each {@link Heading}. */
  public List<Cell> cells() {
    return RowPacker.unpack(packed);
  }
}
