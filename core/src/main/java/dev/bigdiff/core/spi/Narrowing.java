package dev.bigdiff.core.spi;

import dev.bigdiff.core.Duplicates;
import dev.bigdiff.core.Plan;

/**
 * A {@link Table} that can prove rows equal where they lie, so that only the rest are scanned. It is
 * asked only under {@link Duplicates#ALL}.
 */
public interface Narrowing {
  /**
   * What remains to compare. Every row of a key is either in it or left out on both sides. The
   * original tables still own what it reads from.
   *
   * @param equalRows the rows left out of each side, each equal to one left out of the other
   */
  record Remainder(Table left, Table right, long equalRows) {}

  /** Narrows this table, as left, and {@code right}; or returns them whole if it cannot. */
  Remainder narrow(Table right, Plan plan);
}
