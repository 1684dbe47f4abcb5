package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.data.Dice;
import dev.bigdiff.bench.data.TextBuffer;
import java.util.List;

/** The key columns of the workloads. */
final class Keys {
  static final Layout INTEGER = new Layout(
      List.of(Column.integer("id")), (cells, row, edition) -> cells.next().number(row + 1));

  static final Layout UUID = new Layout(
      List.of(new Column("id", "UUID")), (cells, row, edition) -> uuid(cells.next(), row));

  /** No one or two of the columns tell the rows apart. */
  static final Layout COMPOSITE = new Layout(
      List.of(Column.text("region"), Column.integer("account"), Column.integer("line")),
      (cells, row, edition) -> {
        cells.next().add('R').digits(row % 20, 2);
        cells.next().number(row / 100 + 1);
        cells.next().number(row / 20 % 5 + 1);
      });

  private static final long UUID_SEED = 404;
  private static final int CHANGED_HOT_ROWS = 10;

  private Keys() {}

  /** Integers, but half of the unchanged rows and a few changed ones all have the key 0. */
  static Layout hot(Population population) {
    return new Layout(List.of(Column.integer("id")), (cells, row, edition) -> {
      boolean hot = population.isAmongChanged(row, CHANGED_HOT_ROWS)
          || (row % 2 == 0 && population.fate(row) == Population.Fate.UNCHANGED);
      cells.next().number(hot ? 0 : row + 1);
    });
  }

  /** Version 4 in form. All 64 bits of one roll are in it, so no two rows share one. */
  private static void uuid(TextBuffer text, long row) {
    long unique = Dice.roll(UUID_SEED, row);
    long filler = Dice.roll(unique, 0);
    text.hex(unique >>> 32, 8).add('-').hex(filler, 4).add('-');
    text.add('4').hex(filler >>> 16, 3).add('-').add('a').hex(filler >>> 28, 3).add('-');
    text.hex(filler >>> 40, 4).hex(unique, 8);
  }
}
