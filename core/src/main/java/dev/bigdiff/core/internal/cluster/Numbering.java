package dev.bigdiff.core.internal.cluster;

import java.io.Serializable;
import java.util.Map;

/** Numbers the rows of some parts from 0, one part after another. */
public final class Numbering implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each part's first number, and then the total. */
  private final long[] starts;

  /** Takes the rows of each part that has any. */
  public Numbering(int parts, Map<Integer, Long> rows) {
    starts = new long[parts + 1];
    for (int part = 0; part < parts; part++) {
      starts[part + 1] = starts[part] + rows.getOrDefault(part, 0L);
    }
  }

  public int parts() {
    return starts.length - 1;
  }

  /** The number of a part's first row, or for {@link #parts} the total. */
  public long start(int part) {
    return starts[part];
  }

  public long rows(int part) {
    return starts[part + 1] - starts[part];
  }

  public int partOf(long number) {
    int low = 0;
    for (int high = parts() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (starts[middle] <= number) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** How far through all the rows one lies, from 0 to 1. */
  public double fraction(long number) {
    return (double) number / starts[parts()];
  }
}
