package dev.bigdiff.core.spi;

import dev.bigdiff.core.Plan;
import dev.bigdiff.core.internal.snapshot.RowHasher;
import java.util.List;
import java.util.Set;

/**
 * How a snapshot's rows were hashed, for whoever would hash a row again to check it.
 *
 * @param columns in the order of the hash, with the snapshot as left
 * @param emptyText the places of those in which some row had empty text, apart from NULL
 */
public record RowHashing(long seed, List<Plan.Pair> columns, Set<Integer> emptyText) {
  /** The version of the canonical encoding that this release hashes. */
  public static final int ENCODING = RowHasher.ENCODING;
}
