package dev.bigdiff.core.internal.sets;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.spill.Buckets;
import dev.bigdiff.core.internal.spill.Partitions;
import dev.bigdiff.core.spi.LineBatch;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One side's keys in memory, a table for each partition, so that the other's are decided as they are read. */
final class ResidentIds {
  /** Up to this many keys, a lookup costs less than sending a key through a partition. */
  static final long CACHED_KEYS = 500_000;

  /** Which lines a {@link Probe} leaves live. */
  enum Wanted {
    ABSENT,
    PRESENT,
    PRESENT_IN_ANY_CASE
  }

  private final IdTable[] tables;
  private final int bits;
  private final int words;

  private ResidentIds(Partitions partitions, int words) {
    tables = new IdTable[partitions.count()];
    bits = partitions.usedBits();
    this.words = words;
  }

  /** Copies one side of the partitions into tables, or returns null if there is no room. */
  static @Nullable ResidentIds tryLoad(SetJob job, Partitions partitions, Side side) {
    Buckets buckets = partitions.of(side);
    int recordBytes = KeyRecords.bytes(job.keys(), side);
    IdTable gauge = new IdTable(job.keys().words(), false);
    long bytes = 0;
    for (int partition = 0; partition < buckets.count(); partition++) {
      bytes += gauge.bytesFor(buckets.bytes(partition) / recordBytes);
    }
    if (!job.workspace().trySetAside(bytes)) {
      return null;
    }
    ResidentIds ids = new ResidentIds(partitions, job.keys().words());
    AtomicInteger next = new AtomicInteger();
    Workers.run(job.threads(), number -> {
      ByteBuilder scratch = new ByteBuilder();
      for (int i = next.getAndIncrement(); i < buckets.count(); i = next.getAndIncrement()) {
        Workers.checkRunning();
        ids.tables[i] = ids.load(buckets, i, recordBytes, scratch);
      }
    });
    return ids;
  }

  private IdTable load(Buckets buckets, int partition, int recordBytes, ByteBuilder scratch) {
    IdTable table = new IdTable(words, false);
    table.reset(buckets.bytes(partition) / recordBytes, Long.MAX_VALUE, bits);
    long[] key = new long[words];
    buckets.read(partition, scratch, (page, from, to) -> {
      for (int at = from; at < to; at += recordBytes) {
        KeyRecords.readKey(page, at, key);
        table.include(key, 0);
      }
      return true;
    });
    return table;
  }

  private IdTable tableFor(long hash) {
    return tables[Partitions.choose(hash, 0, bits)];
  }

  /**
   * One thread's lookups. The tables may be far larger than the processor's cache, so each step is a loop
   * of its own, without branches, in which many reads are under way at once.
   */
  final class Probe {
    private long[] tags = {};
    private int[] suspects = {};
    private long[] found = {};

    /** Keeps the compiler from dropping reads that only warm the cache. */
    @SuppressWarnings("unused")
    private long touched;

    private final Wanted wanted;

    Probe(Wanted wanted) {
      this.wanted = wanted;
    }

    /** Narrows the batch's live lines to those that are wanted. */
    void select(LineBatch batch, BatchKeys batchKeys) {
      long[] keys = batchKeys.keys();
      Selection live = batchKeys.live();
      if (tags.length < batch.size()) {
        tags = new long[batch.size() + batch.size() / 4];
        suspects = new int[tags.length];
        found = new long[tags.length / Long.SIZE + 1];
      }
      readTags(keys, batch.size());
      int count = listSuspects(keys, batch.size());
      touch(keys, count);
      Arrays.fill(found, 0);
      lookUp(batch, keys, live, count);
      for (int word = 0; word < live.words(); word++) {
        live.bits()[word] &= wanted == Wanted.ABSENT ? ~found[word] : found[word];
      }
    }

    private void readTags(long[] keys, int size) {
      for (int line = 0; line < size; line++) {
        long hash = keys[line * words];
        tags[line] = tableFor(hash).tagsFor(hash);
      }
    }

    private int listSuspects(long[] keys, int size) {
      int count = 0;
      for (int line = 0; line < size; line++) {
        suspects[count] = line;
        count += IdTable.mayHold(tags[line], keys[line * words]);
      }
      return count;
    }

    private void touch(long[] keys, int count) {
      long sum = 0;
      for (int i = 0; i < count; i++) {
        long hash = keys[suspects[i] * words];
        sum += tableFor(hash).touch(tags[suspects[i]], hash);
      }
      touched = sum;
    }

    private void lookUp(LineBatch batch, long[] keys, Selection live, int count) {
      for (int i = 0; i < count; i++) {
        int line = suspects[i];
        int slot = tableFor(keys[line * words]).find(keys, line * words);
        if (slot == IdTable.OTHER_CASE && live.has(line)) {
          if (wanted != Wanted.PRESENT_IN_ANY_CASE) {
            throw ListChecks.caseClash(Operand.describe(batch, line));
          }
          slot = 0;
        }
        found[line >>> 6] |= (long) (~slot >>> 31) << line;
      }
    }
  }
}
