package dev.bigdiff.bench.rows;

import java.util.Map;

/** What a comparison must find. {@code left} and {@code right} count rows read. */
record RowsAnswer(long left, long right, long unchanged, Differences differences) {
  RowsAnswer unpaired() {
    return new RowsAnswer(left, right, unchanged, differences.unpaired());
  }

  /** By their names in bigdiff's summary. */
  Map<String, Long> counts() {
    return Map.of(
        "left",
        left,
        "right",
        right,
        "added",
        differences.added().count(),
        "removed",
        differences.removed().count(),
        "changed",
        differences.before().count(),
        "unchanged",
        unchanged);
  }

  @Override
  public String toString() {
    return "left " + left + ", right " + right + ", unchanged " + unchanged + ", " + differences;
  }
}
