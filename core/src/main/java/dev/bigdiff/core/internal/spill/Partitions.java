package dev.bigdiff.core.internal.spill;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.Side;
import java.util.function.ToIntFunction;

/**
 * The records of both sides, partitioned alike by the hash that is each one's first word.
 *
 * @param usedBits how many leading bits of the hash have gone into choosing a partition
 */
public record Partitions(Buckets left, Buckets right, int usedBits) {
  /** Empty partitions, chosen by the bits after the first {@code earlierBits}. */
  public static Partitions create(Workspace workspace, int count, int earlierBits) {
    return new Partitions(
        new Buckets(workspace, count),
        new Buckets(workspace, count),
        earlierBits + Integer.numberOfTrailingZeros(count));
  }

  /** One of {@code 2^bits} partitions, by the hash's bits after the first {@code usedBits}. */
  public static int choose(long hash, int usedBits, int bits) {
    return (int) (Long.rotateLeft(hash, usedBits) >>> -bits);
  }

  public Buckets of(Side side) {
    return side == Side.LEFT ? left : right;
  }

  public int count() {
    return left.count();
  }

  public long bytes(int partition) {
    return left.bytes(partition) + right.bytes(partition);
  }

  public void release(int partition) {
    left.release(partition);
    right.release(partition);
  }

  /** Copies a partition into pieces of about half {@code pieceBytes}, by further bits of the hash. */
  public Partitions split(
      Workspace workspace,
      int partition,
      long pieceBytes,
      ToIntFunction<Side> recordBytes,
      ByteBuilder scratch) {
    Partitions pieces =
        create(workspace, workspace.sizing().fanOutFor(bytes(partition), pieceBytes), usedBits);
    int bits = pieces.usedBits - usedBits;
    for (Side side : Side.values()) {
      int length = recordBytes.applyAsInt(side);
      BucketWriter writer = pieces.of(side).writer();
      of(side).read(partition, scratch, (page, from, to) -> {
        for (int at = from; at < to; at += length) {
          writer.add(choose(Bytes.getLong(page, at), usedBits, bits), page, at, length);
        }
        return true;
      });
      writer.finish();
    }
    return pieces;
  }
}
