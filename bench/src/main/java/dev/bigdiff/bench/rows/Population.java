package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.data.Permutation;
import dev.bigdiff.bench.data.Side;

/** The rows of both sides together, numbered from 0, and what becomes of each. */
final class Population {
  enum Fate {
    ADDED,
    REMOVED,
    CHANGED,
    UNCHANGED;

    boolean isOn(Side side) {
      return this != (side == Side.LEFT ? ADDED : REMOVED);
    }
  }

  private static final long SEED = 303;

  private final long added;
  private final long removed;
  private final long changed;
  private final long size;

  /** Each fate takes one range of ranks: changed, added, removed, then unchanged. */
  private final Permutation ranks;

  /** Shares are of left's rows, and any share above 0 is at least one row. */
  Population(double leftRows, double addedShare, double removedShare, double changedShare) {
    long left = Math.max(4, Math.round(leftRows));
    added = share(left, addedShare);
    changed = share(left, changedShare);
    removed = Math.min(share(left, removedShare), left - changed);
    size = left + added;
    ranks = new Permutation(size, SEED);
  }

  /** 1% changed, 0.5% added and 0.5% removed. */
  static Population usual(double rows) {
    return new Population(rows, 0.005, 0.005, 0.01);
  }

  long size() {
    return size;
  }

  Fate fate(long row) {
    long rank = ranks.at(row);
    if (rank >= changed + added + removed) {
      return Fate.UNCHANGED;
    }
    if (rank >= changed + added) {
      return Fate.REMOVED;
    }
    return rank >= changed ? Fate.ADDED : Fate.CHANGED;
  }

  /** True for {@code count} of the changed rows, or all of them if there are fewer. */
  boolean isAmongChanged(long row, int count) {
    return ranks.at(row) < Math.min(count, changed);
  }

  private static long share(long rows, double share) {
    return share == 0 ? 0 : Math.max(1, Math.round(rows * share));
  }
}
