package dev.bigdiff.core;

import java.io.Serializable;

/**
 * The rows of a comparison. On each side, the rows read are those unchanged, changed, removed or
 * added, and superseded.
 *
 * @param left the rows read from left
 * @param right the rows read from right
 */
public record Counts(long left, long right, long added, long removed, long changed, long unchanged)
    implements Serializable {
  public long differences() {
    return added + removed + changed;
  }

  public Counts plus(Counts other) {
    return new Counts(
        left + other.left,
        right + other.right,
        added + other.added,
        removed + other.removed,
        changed + other.changed,
        unchanged + other.unchanged);
  }
}
