package dev.bigdiff.core.internal.cluster;

import dev.bigdiff.base.Limits;
import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.spill.BucketWriter;
import dev.bigdiff.core.internal.spill.Buckets;
import dev.bigdiff.core.internal.spill.Partitions;
import dev.bigdiff.core.internal.spill.Sizing;
import dev.bigdiff.core.internal.spill.Workspace;
import dev.bigdiff.core.spi.cluster.Cluster;
import dev.bigdiff.core.spi.cluster.Worker;
import java.io.Serializable;

/**
 * Boxes for records that start with a hash, whose leading bits choose the box. Each box is thus a
 * partition as {@link Partitions} makes them, and its task goes on to split it by the next bits.
 *
 * @param count a power of two
 */
public record HashBoxes(int count) implements Serializable {
  private static final int MOST = 1 << 14;

  /** A part's fingerprints are far smaller than the part, so a box can take those of several. */
  private static final int PARTS_PER_BOX = 4;

  /** What a task sizes its partitions for. They spill and split beyond it. */
  private static final long USUAL_BYTES = 64 << 20;

  public static HashBoxes forParts(int parts, Cluster cluster) {
    int wanted = Math.max(2, Math.min(MOST, Math.max(cluster.slots(), parts / PARTS_PER_BOX)));
    return new HashBoxes(2 * Integer.highestOneBit(wanted - 1));
  }

  /** The box of a record that starts with this hash. */
  public int of(long hash) {
    return Partitions.choose(hash, 0, Integer.numberOfTrailingZeros(count));
  }

  /** A workspace with one of so many equal shares of a task's memory. */
  public static Workspace workspace(Worker worker, int shares) {
    Limits limits = worker.limits();
    return new Workspace(
        Sizing.of(limits.withThreads(1).withMemory(limits.memory() / shares), USUAL_BYTES),
        limits.temp());
  }

  /** The same for one sorter alone, which needs little beside its pages. */
  public static Workspace sorterWorkspace(Worker worker, int shares) {
    long memory = worker.limits().memory() / shares;
    Sizing small = Sizing.of(worker.limits().withThreads(1).withMemory(memory / 4), USUAL_BYTES);
    return new Workspace(
        new Sizing(
            1,
            small.poolBytes() + memory - memory / 4,
            small.pageBytes(),
            small.fanOut(),
            small.workBytes()),
        worker.limits().temp());
  }

  /** A workspace whose pages are small enough for every box to have one open. */
  public Workspace senderWorkspace(Worker worker) {
    long memory = worker.limits().memory();
    int pageBytes =
        (int) Long.highestOneBit(Math.max(1 << 10, Math.min(64 << 10, memory / 8 / count)));
    return new Workspace(
        new Sizing(1, memory / 2, pageBytes, count, pageBytes), worker.limits().temp());
  }

  /** A partition for each box. */
  public Partitions outgoing(Workspace workspace) {
    return Partitions.create(workspace, count, 0);
  }

  /** Posts one side of {@link #outgoing}, in parcels labelled with {@code kind}. */
  public static void send(Buckets buckets, int kind, Worker worker) {
    Mailer mailer = new Mailer(worker, kind);
    ByteBuilder scratch = new ByteBuilder();
    for (int bucket = 0; bucket < buckets.count(); bucket++) {
      int box = bucket;
      buckets.read(box, scratch, (page, from, to) -> {
        mailer.to(box).write(page, from, to - from);
        return true;
      });
      buckets.release(box);
      mailer.finish();
    }
  }

  /** One box's records of both sides, as they are partitioned further. */
  public final class Incoming {
    private final int boxBits = Integer.numberOfTrailingZeros(count);
    private final Partitions partitions;
    private final BucketWriter[] writers;

    public Incoming(Workspace workspace) {
      partitions = Partitions.create(workspace, workspace.sizing().fanOut(), boxBits);
      writers =
          new BucketWriter[] {partitions.left().writer(), partitions.right().writer()};
    }

    public void add(Side side, byte[] parcel, int recordBytes) {
      BucketWriter writer = writers[side.index()];
      int bits = partitions.usedBits() - boxBits;
      for (int at = Mailer.LABEL_BYTES; at < parcel.length; at += recordBytes) {
        writer.add(
            Partitions.choose(Bytes.getLong(parcel, at), boxBits, bits), parcel, at, recordBytes);
      }
    }

    public Partitions finish() {
      writers[0].finish();
      writers[1].finish();
      return partitions;
    }
  }
}
