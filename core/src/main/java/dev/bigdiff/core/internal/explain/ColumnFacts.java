package dev.bigdiff.core.internal.explain;

import dev.bigdiff.core.Cause;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.value.Cell;
import dev.bigdiff.core.internal.value.Decimal;
import dev.bigdiff.core.internal.value.Times;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the changes of one column have shown, apart from {@link Patterns}. Facts add up in any order. */
@SuppressWarnings("serial")
final class ColumnFacts implements Serializable {
  /** By {@link #slot}. */
  private final long[] counts = new long[2 * Cause.Kind.values().length];

  /** By side: the dates that fit either order. */
  private final long[] eitherOrder = new long[2];

  final Decimal largestNumber = new Decimal();
  final Decimal largestTime = new Decimal();

  /** By side: whether a changed time had a zone, or was a bare date. No zone would move those. */
  final boolean[] resistsZone = new boolean[2];

  long earliestSeconds = Long.MAX_VALUE;
  boolean hasClock;

  /** By side: the real changes that a decimal comma there would explain too. */
  final long[] grouped = new long[2];

  /** Whether every change is between 0 and 1. */
  boolean onlyFlags = true;

  @Nullable
  SummerTime summerTime;

  void add(CellPair pair, Diagnosis diagnosis) {
    if (diagnosis.eitherOrder) {
      eitherOrder[diagnosis.side.index()]++;
    } else {
      counts[slot(diagnosis.kind, diagnosis.side)]++;
    }
    if (diagnosis.grouped != null) {
      grouped[diagnosis.grouped.index()]++;
    }
    onlyFlags = onlyFlags
        && (diagnosis.kind != Cause.Kind.REAL || (isFlag(pair.left) && isFlag(pair.right)));
    int seconds = Amounts.zoneSeconds(diagnosis.offset);
    if (seconds != 0 && seconds % 3600 == 0) {
      summerTime().add(seconds / 3600, pair.left.times(), pair.right.times());
    }
    if (pair.measure == CellPair.Measure.NUMBERS) {
      keepLarger(largestNumber, pair.difference);
    } else if (pair.measure == CellPair.Measure.TIMES) {
      keepLarger(largestTime, pair.difference);
      addTime(Side.LEFT, pair.left.times());
      addTime(Side.RIGHT, pair.right.times());
    }
  }

  void add(ColumnFacts other) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
    }
    for (int side = 0; side < 2; side++) {
      eitherOrder[side] += other.eitherOrder[side];
      resistsZone[side] |= other.resistsZone[side];
      grouped[side] += other.grouped[side];
    }
    onlyFlags &= other.onlyFlags;
    if (other.summerTime != null) {
      summerTime().add(other.summerTime);
    }
    keepLarger(largestNumber, other.largestNumber);
    keepLarger(largestTime, other.largestTime);
    earliestSeconds = Math.min(earliestSeconds, other.earliestSeconds);
    hasClock |= other.hasClock;
  }

  /** Dates that fit either order go with the order that more dates have. */
  long count(Cause.Kind kind, Side side) {
    boolean monthFirst =
        counts[slot(Cause.Kind.MONTH_FIRST, side)] > counts[slot(Cause.Kind.DAY_FIRST, side)];
    boolean takesEither = kind == (monthFirst ? Cause.Kind.MONTH_FIRST : Cause.Kind.DAY_FIRST);
    return counts[slot(kind, side)] + (takesEither ? eitherOrder[side.index()] : 0);
  }

  private SummerTime summerTime() {
    if (summerTime == null) {
      summerTime = new SummerTime();
    }
    return summerTime;
  }

  private static boolean isFlag(Cell cell) {
    return cell.end() - cell.start() == 1 && (cell.data()[cell.start()] | 1) == '1';
  }

  private void addTime(Side side, Times time) {
    resistsZone[side.index()] |= time.hasZone() || !time.hasClock();
    earliestSeconds = Math.min(earliestSeconds, time.seconds());
    hasClock |= time.hasClock();
  }

  private static void keepLarger(Decimal largest, Decimal difference) {
    if (difference.compareMagnitude(largest) > 0) {
      largest.set(difference);
    }
  }

  @SuppressWarnings("EnumOrdinal") // The slots never leave this class.
  private static int slot(Cause.Kind kind, Side side) {
    return 2 * kind.ordinal() + side.index();
  }
}
