package dev.bigdiff.report.internal.rows;

import java.io.Serializable;

/**
 * Exact counts of each kind of row over a range that is not known beforehand. Bins start at multiples
 * of their width, and widen as the range grows, so the result does not depend on the order of values.
 */
@SuppressWarnings("serial")
final class Histogram implements Serializable {
  private static final int BINS = 1024;

  private final KeyScale scale;

  /** Bin b of a kind is at {@code b mod BINS}, after those of the kinds before it. */
  private long[] counts = new long[Kind.COUNT * BINS];

  private long width = 1;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private long total;

  Histogram(KeyScale scale) {
    this.scale = scale;
  }

  long least() {
    return least;
  }

  long greatest() {
    return greatest;
  }

  long width() {
    return width;
  }

  long total() {
    return total;
  }

  void add(Kind kind, long value) {
    if (value < least || value > greatest) {
      cover(value, value);
    }
    counts[slot(kind, Math.floorDiv(value, width))]++;
    total++;
  }

  void addAll(Histogram other) {
    if (other.total > 0) {
      cover(other.least, other.greatest);
      other.pourInto(counts, width);
      total += other.total;
    }
  }

  /** The rows of a kind whose value, divided by the width, is {@code bin}. */
  long count(Kind kind, long bin) {
    return counts[slot(kind, bin)];
  }

  private void cover(long from, long to) {
    long newLeast = Math.min(least, from);
    long newGreatest = Math.max(greatest, to);
    long newWidth = width;
    while (Long.compareUnsigned(
            Math.floorDiv(newGreatest, newWidth) - Math.floorDiv(newLeast, newWidth), BINS)
        >= 0) {
      newWidth = scale.widerThan(newWidth);
    }
    if (newWidth != width && total > 0) {
      long[] wider = new long[counts.length];
      pourInto(wider, newWidth);
      counts = wider;
    }
    least = newLeast;
    greatest = newGreatest;
    width = newWidth;
  }

  private void pourInto(long[] target, long targetWidth) {
    long first = Math.floorDiv(least, width);
    for (int i = 0; i <= Math.floorDiv(greatest, width) - first; i++) {
      for (Kind kind : Kind.values()) {
        target[slot(kind, Math.floorDiv(first + i, targetWidth / width))] += count(kind, first + i);
      }
    }
  }

  private static int slot(Kind kind, long bin) {
    return kind.slot() * BINS + (int) (bin & (BINS - 1));
  }
}
