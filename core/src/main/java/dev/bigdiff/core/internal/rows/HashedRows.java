package dev.bigdiff.core.internal.rows;

import static java.util.Objects.requireNonNullElse;

import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.plan.Drift;
import dev.bigdiff.core.internal.plan.SnapshotPlan;
import dev.bigdiff.core.internal.snapshot.RowHasher;
import dev.bigdiff.core.internal.snapshot.RowSpool;
import dev.bigdiff.core.internal.snapshot.SnapshotTable;
import dev.bigdiff.core.internal.spill.Sorter;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowScanner;
import dev.bigdiff.core.spi.Table;
import java.util.BitSet;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the stages do otherwise where a snapshot is read or made: a row's hash is the snapshot's, and
 * it alone decides whether the row changed.
 *
 * @param compares false where right is only read into a snapshot
 * @param spool takes right's rows, if a snapshot is made of them
 * @param superseded takes the locators of those that lose to another row of their key
 * @param emptyText gathers {@link RowHasher#emptyText}
 * @param keptKeys set where a snapshot follows another, and a key can have several spellings
 */
record HashedRows(
    SnapshotPlan plan,
    boolean compares,
    @Nullable RowSpool spool,
    Sorter superseded,
    BitSet emptyText,
    @Nullable KeptKeys keptKeys) {
  /** Gives one thread's rows of one side their hashes. */
  interface Hasher {
    void hash(RowBatch batch, long[] hashes);

    default void finish() {}
  }

  RowScanner scanner(Table table, Side side) {
    if (!compares && side == Side.LEFT) {
      return () -> null;
    }
    Plan whole = plan.whole();
    if (RowHasher.plainDelimiter(table, plan.hashOrder(), side) == RowHasher.NOT_PLAIN) {
      return table.scanner(whole.schema(side).width());
    }
    return table.scanner(ScanStage.fieldsThroughKey(whole, side));
  }

  Hasher hasher(Job job, Side side) {
    Hasher hasher = job.table(side) instanceof SnapshotTable
        ? (batch, hashes) -> {
          for (int row = 0; row < batch.size(); row++) {
            hashes[row] = SnapshotTable.hash(batch, row);
          }
        }
        : new SourceHasher(job, side);
    return keptKeys == null ? hasher : keptKeys.watching(side, hasher);
  }

  /** One thread's way to the hash by which a whole row of the source is compared. */
  static ToLongFunction<Fields> comparedHash(SnapshotPlan plan, Side side) {
    RowHasher hasher = new RowHasher(plan.hashOrder(), side, plan.seed(), RowHasher.NOT_PLAIN);
    if (plan.drift() == null) {
      return hasher::hash;
    }
    Drift.Spoiler spoiler = plan.drift().new Spoiler(side);
    return row -> spoiler.apply(row, hasher.hash(row));
  }

  /** One thread's way to the row that right's half of a change is reported as. */
  BinaryOperator<Fields> changedRow() {
    if (keptKeys == null) {
      return (before, after) -> after;
    }
    KeySpeller speller = new KeySpeller(plan, true);
    return (before, after) -> requireNonNullElse(speller.respell(before, after), after);
  }

  private final class SourceHasher implements Hasher {
    private final Job job;
    private final Side side;
    private final RowHasher hasher;
    private final @Nullable ToLongFunction<Fields> afterDrift;
    private final RowSpool.@Nullable Input kept = spool == null ? null : spool.input();
    private long[] nextHashes = {};

    SourceHasher(Job job, Side side) {
      this.job = job;
      this.side = side;
      int delimiter = RowHasher.plainDelimiter(job.table(side), plan.nextOrder(), side);
      hasher = new RowHasher(plan.nextOrder(), side, plan.seed(), delimiter);
      afterDrift = plan.drift() == null ? null : comparedHash(plan, side);
    }

    @Override
    public void hash(RowBatch batch, long[] hashes) {
      long[] stored = hashes;
      if (afterDrift != null) {
        nextHashes = nextHashes.length < hashes.length ? new long[hashes.length] : nextHashes;
        stored = nextHashes;
        for (int row = 0; row < batch.size(); row++) {
          hashes[row] = afterDrift.applyAsLong(batch.row(row));
        }
      }
      hasher.hash(batch, stored);
      job.dateOrders().note(side, plan.nextOrder(), hasher.encoder());
      if (kept != null) {
        kept.add(batch, stored, hashes);
      }
    }

    @Override
    public void finish() {
      if (kept != null) {
        kept.finish();
      }
      synchronized (emptyText) {
        emptyText.or(hasher.emptyText());
      }
    }
  }
}
