package dev.bigdiff.core.internal.spill;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.base.internal.RawTempFile;
import dev.bigdiff.base.internal.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Records in numbered buckets, in no order: in pages while the pool allows, and in one temporary
 * file beyond that. Fill it through writers, close them, and then read and release each bucket.
 *
 * <p>A spilled page starts with a checksum, then the length and position of the bucket's page
 * before it. A bucket therefore costs the same memory however much of it is on disk.
 */
public final class Buckets {
  static final int HEADER_BYTES = 16;
  private static final int PREVIOUS_LENGTH = 4;
  private static final int PREVIOUS_POSITION = 8;

  /** Takes whole records from {@code [from, to)}, and says whether to go on. */
  @FunctionalInterface
  public interface PageVisitor {
    boolean visit(byte[] page, int from, int to);
  }

  private static final class Bucket {
    final List<Page> pages = new ArrayList<>();
    long bytes;
    long lastSpillPosition;
    int lastSpillLength;
  }

  private final Workspace workspace;
  private final Bucket[] buckets;
  private @Nullable RawTempFile file;
  private int released;

  public Buckets(Workspace workspace, int count) {
    this.workspace = workspace;
    buckets = new Bucket[count];
    for (int i = 0; i < count; i++) {
      buckets[i] = new Bucket();
    }
  }

  public int count() {
    return buckets.length;
  }

  public long bytes(int bucket) {
    return buckets[bucket].bytes;
  }

  /** A writer for the calling thread. */
  public BucketWriter writer() {
    return new BucketWriter(this, workspace, null);
  }

  /** A writer of small records, which may drop those that do not pass {@code sieve}. */
  public BucketWriter writer(@Nullable Sieve sieve) {
    return new BucketWriter(this, workspace, sieve);
  }

  /**
   * Shows every page of a bucket to {@code visitor}, unless it stops.
   *
   * @param scratch where spilled pages are read to
   * @return whether the visitor saw every page
   */
  public boolean read(int index, ByteBuilder scratch, PageVisitor visitor) {
    Bucket bucket = buckets[index];
    for (Page page : bucket.pages) {
      if (!visitor.visit(page.array, page.start, page.end)) {
        return false;
      }
    }
    long position = bucket.lastSpillPosition;
    int length = bucket.lastSpillLength;
    while (length > 0) {
      Workers.checkRunning();
      byte[] page = scratch.reserve(length);
      file().read(position, page, 0, length);
      if (Bytes.getInt(page, 0) != checksum(page, 0, length)) {
        throw file().damaged();
      }
      if (!visitor.visit(page, HEADER_BYTES, length)) {
        return false;
      }
      position = Bytes.getLong(page, PREVIOUS_POSITION);
      length = Bytes.getInt(page, PREVIOUS_LENGTH);
    }
    return true;
  }

  /** Frees a bucket's pages, and the file with the last bucket. */
  public void release(int index) {
    buckets[index].pages.forEach(workspace.pool()::release);
    buckets[index].pages.clear();
    synchronized (this) {
      if (++released == buckets.length && file != null) {
        workspace.discard(file);
      }
    }
  }

  synchronized RawTempFile file() {
    if (file == null) {
      file = workspace.newRawFile();
    }
    return file;
  }

  void keep(int index, Page page) {
    Bucket bucket = buckets[index];
    synchronized (bucket) {
      bucket.pages.add(page);
      bucket.bytes += page.end - page.start;
    }
  }

  /** Fills in the header of a page that will be written at {@code position}, and chains it. */
  void link(int index, long position, byte[] page, int from, int length) {
    Bucket bucket = buckets[index];
    synchronized (bucket) {
      Bytes.putInt(page, from + PREVIOUS_LENGTH, bucket.lastSpillLength);
      Bytes.putLong(page, from + PREVIOUS_POSITION, bucket.lastSpillPosition);
      bucket.lastSpillLength = length;
      bucket.lastSpillPosition = position;
      bucket.bytes += length - HEADER_BYTES;
    }
    Bytes.putInt(page, from, checksum(page, from, length));
  }

  private static int checksum(byte[] page, int from, int length) {
    CRC32C crc = new CRC32C();
    crc.update(page, from + Integer.BYTES, length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
