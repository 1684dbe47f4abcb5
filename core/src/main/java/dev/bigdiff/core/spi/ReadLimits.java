package dev.bigdiff.core.spi;

import dev.bigdiff.base.ByteSize;
import dev.bigdiff.base.Limits;
import java.nio.file.Path;

/**
 * What a table may use.
 *
 * @param batchBytes about how many bytes to read for one batch
 * @param recordBytes the size of the largest record to accept
 */
public record ReadLimits(Path temp, int batchBytes, int recordBytes) {
  /** A batch, its index and its bounds then stay in the processor's second-level cache. */
  private static final int BATCH_BYTES = 128 << 10;

  private static final int LARGEST_RECORD = 64 << 20;

  public static ReadLimits of(Limits limits) {
    long recordBytes = Long.highestOneBit(Math.min(LARGEST_RECORD, limits.memory() / 64));
    return new ReadLimits(limits.temp(), BATCH_BYTES, (int) Math.max(BATCH_BYTES, recordBytes));
  }

  /** What to say of a record past {@link #recordBytes}. */
  public String tooLarge() {
    return "the record is larger than the limit of " + ByteSize.format(recordBytes)
        + (recordBytes < LARGEST_RECORD ? ", which rises with --memory" : "");
  }
}
