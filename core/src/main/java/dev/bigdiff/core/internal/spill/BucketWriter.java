package dev.bigdiff.core.internal.spill;

import dev.bigdiff.base.internal.ByteBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's way into {@link Buckets}: an open page for each bucket that it has written to. */
public final class BucketWriter {
  /** Spilled pages are gathered into writes of about this size. */
  private static final int WRITE_BYTES = 256 << 10;

  private static final byte[] NONE = {};

  private final Buckets buckets;
  private final PagePool pool;
  private final int pageBytes;
  private final @Nullable Page[] pages;
  private final byte[][] arrays;

  /** For each bucket, where its next record goes and where its page ends. */
  private final int[] cursors;

  private final ByteBuilder gathered = new ByteBuilder();
  private long gatheredPosition;
  private int gatheredRoom;

  BucketWriter(Buckets buckets, Workspace workspace) {
    this.buckets = buckets;
    pool = workspace.pool();
    pageBytes = workspace.sizing().pageBytes();
    pages = new Page[buckets.count()];
    arrays = new byte[buckets.count()][];
    Arrays.fill(arrays, NONE);
    cursors = new int[2 * buckets.count()];
  }

  /** Returns where in {@link #array} to put a record, which must be no larger than a page. */
  public int reserve(int bucket, int length) {
    int at = cursors[2 * bucket];
    if (at + length > cursors[2 * bucket + 1]) {
      at = turnPage(bucket);
    }
    cursors[2 * bucket] = at + length;
    return at;
  }

  /** The array of the bucket's last {@link #reserve}. */
  public byte[] array(int bucket) {
    return arrays[bucket];
  }

  /** Copies in a record of any size. */
  public void add(int bucket, byte[] record, int from, int length) {
    if (length > pageBytes) {
      spill(bucket, record, from, length);
    } else {
      int at = reserve(bucket, length);
      System.arraycopy(record, from, arrays[bucket], at, length);
    }
  }

  /** Hands over what is still open. The writer is of no further use. */
  public void finish() {
    for (int bucket = 0; bucket < pages.length; bucket++) {
      retire(bucket);
    }
    writeGathered();
  }

  private int turnPage(int bucket) {
    retire(bucket);
    Page page = pool.take();
    pages[bucket] = page;
    arrays[bucket] = page.array;
    cursors[2 * bucket + 1] = page.start + pageBytes;
    return page.start;
  }

  private void retire(int bucket) {
    Page page = pages[bucket];
    if (page == null) {
      return;
    }
    page.end = cursors[2 * bucket];
    if (pool.isExhausted()) {
      spill(bucket, page.array, page.start, page.end - page.start);
      pool.release(page);
    } else {
      buckets.keep(bucket, page);
    }
  }

  private void spill(int bucket, byte[] records, int from, int length) {
    int spilledLength = Buckets.HEADER_BYTES + length;
    if (spilledLength > gatheredRoom - gathered.length()) {
      writeGathered();
      gatheredRoom =
          Math.max(1, Math.min(WRITE_BYTES, 32 * pageBytes) / spilledLength) * spilledLength;
      gatheredPosition = buckets.file().reserve(gatheredRoom);
    }
    int at = gathered.length();
    gathered.reserve(spilledLength);
    gathered.setLength(at + Buckets.HEADER_BYTES);
    gathered.write(records, from, length);
    buckets.link(bucket, gatheredPosition + at, gathered.array(), at, spilledLength);
  }

  private void writeGathered() {
    if (gathered.length() > 0) {
      buckets.file().write(gatheredPosition, gathered.array(), 0, gathered.length());
      gathered.clear();
    }
  }
}
