package dev.bigdiff.formats.internal.delimited;

import dev.bigdiff.base.internal.Turns;
import dev.bigdiff.formats.internal.input.Part;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The shared state of scanning one part. Chunk n holds the records that start in its stretch of the
 * part. Where its first record starts is known only once chunk n - 1 has been parsed, which hands
 * that offset on in its turn.
 */
final class PartScan {
  final Part part;
  final long start;

  /** For each of the table's columns, its position in this part; null if they are the same. */
  final int @Nullable [] order;

  final AtomicLong nextChunk = new AtomicLong();
  final Turns turns = new Turns();

  /** Read and written only in a turn. */
  long nextRecord;

  volatile boolean exhausted;

  PartScan(Part part, long start, int @Nullable [] order) {
    this.part = part;
    this.start = start;
    this.order = order;
    nextRecord = start;
  }
}
