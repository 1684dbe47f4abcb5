package dev.bigdiff.core.internal.rows;

import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.spill.Buckets;
import dev.bigdiff.core.internal.spill.Workspace;

/**
 * The fingerprints of both sides, partitioned alike.
 *
 * @param usedBits how many leading bits of the key's hash have gone into choosing a partition
 */
record Partitions(Buckets left, Buckets right, int usedBits) {
  /** Empty partitions, chosen by the bits after the first {@code earlierBits}. */
  static Partitions create(Workspace workspace, int count, int earlierBits) {
    return new Partitions(
        new Buckets(workspace, count),
        new Buckets(workspace, count),
        earlierBits + Integer.numberOfTrailingZeros(count));
  }

  Buckets of(Side side) {
    return side == Side.LEFT ? left : right;
  }

  int count() {
    return left.count();
  }

  long bytes(int partition) {
    return left.bytes(partition) + right.bytes(partition);
  }

  void release(int partition) {
    left.release(partition);
    right.release(partition);
  }
}
