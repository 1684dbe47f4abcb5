package dev.bigdiff.core.internal.spill;

import dev.bigdiff.base.internal.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Splits a bucket of {@link Records} into smaller ranges, at pivots drawn from it at random. */
final class RangeSplitter {
  private static final int SAMPLES_PER_PIECE = 8;

  private final SplittableRandom random = new SplittableRandom();
  private final List<byte[]> sample = new ArrayList<>();
  private final long totalBytes;
  private final long stride;
  private long untilNextSample;
  private long records;
  private int ties;

  private RangeSplitter(long totalBytes, int samples) {
    this.totalBytes = totalBytes;
    stride = Math.max(1, totalBytes / samples);
    untilNextSample = random.nextLong(stride);
    ties = random.nextInt();
  }

  /** Returns the pieces in order, or null if the bucket is one record. */
  static @Nullable Buckets split(
      Workspace workspace, Buckets buckets, int bucket, ByteBuilder scratch) {
    Sizing sizing = workspace.sizing();
    int pieces = sizing.fanOutFor(buckets.bytes(bucket), sizing.workBytes());
    RangeSplitter splitter = new RangeSplitter(buckets.bytes(bucket), pieces * SAMPLES_PER_PIECE);
    buckets.read(
        bucket, scratch, (page, from, to) -> splitter.sample(page, from, to, sizing.workBytes()));
    if (splitter.records == 1) {
      return null;
    }
    byte[][] pivots = splitter.pivots(pieces);
    Buckets result = new Buckets(workspace, pivots.length + 1);
    BucketWriter writer = result.writer();
    buckets.read(bucket, scratch, (page, from, to) -> {
      for (int at = from; at < to; at += Records.length(page, at)) {
        writer.add(splitter.pieceOf(pivots, page, at), page, at, Records.length(page, at));
      }
      return true;
    });
    writer.finish();
    return result;
  }

  /** Samples by bytes, and thins out large records so that the sample stays near {@code room}. */
  private boolean sample(byte[] page, int from, int to, int room) {
    for (int at = from; at < to; at += Records.length(page, at)) {
      int length = Records.length(page, at);
      records++;
      untilNextSample -= length;
      if (untilNextSample < 0) {
        untilNextSample = random.nextLong(2 * stride);
        long draws = totalBytes / Math.max(stride, length);
        if (random.nextLong(draws * length) < room) {
          sample.add(Arrays.copyOfRange(page, at, at + length));
        }
      }
    }
    return true;
  }

  /** An unlucky draw splits nothing off, and the next draw is a fresh one. */
  private byte[][] pivots(int pieces) {
    sample.sort((a, b) -> Records.compare(a, 0, b, 0));
    byte[][] pivots = new byte[Math.min(pieces - 1, sample.size())][];
    Arrays.setAll(pivots, i -> sample.get((i + 1) * sample.size() / (pivots.length + 1)));
    for (int i = 0; i < pivots.length; i++) {
      long key = Records.key(pivots[i], 0);
      // The records of one key stay together, unless they are a good part of all.
      if (key != Records.key(i == 0 ? sample.get(0) : pivots[i - 1], 0)) {
        pivots[i] = new byte[Records.HEADER_BYTES];
        Records.putHeader(pivots[i], 0, Records.HEADER_BYTES, key);
      }
    }
    return pivots;
  }

  /** Copies of one record take turns among the pieces that may hold it, or they would never split. */
  private int pieceOf(byte[][] pivots, byte[] page, int at) {
    int last = pivotsBelow(pivots, page, at, 1);
    if (last == 0 || Records.compare(pivots[last - 1], 0, page, at) != 0) {
      return last;
    }
    int first = pivotsBelow(pivots, page, at, 0);
    return first + Math.floorMod(ties++, last - first + 1);
  }

  /** How many pivots compare with the record as less than {@code order}. */
  private static int pivotsBelow(byte[][] pivots, byte[] page, int at, int order) {
    int low = 0;
    int high = pivots.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Records.compare(pivots[middle], 0, page, at) < order) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
