package dev.bigdiff.bench.rows;

import java.util.List;
import java.util.stream.Stream;

/** Some columns, and how the cells in them follow from a row's number. */
record Layout(List<Column> columns, Filler filler) {
  @FunctionalInterface
  interface Filler {
    /** Adds one cell for each column. */
    void fill(Cells cells, long row, Edition edition);
  }

  Layout followedBy(Layout other) {
    return new Layout(
        Stream.concat(columns.stream(), other.columns.stream()).toList(), (cells, row, edition) -> {
          filler.fill(cells, row, edition);
          other.filler.fill(cells, row, edition);
        });
  }
}
