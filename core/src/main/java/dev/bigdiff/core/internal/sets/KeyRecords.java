package dev.bigdiff.core.internal.sets;

import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.spill.BucketWriter;
import dev.bigdiff.core.internal.spill.Partitions;

/**
 * Keys as they lie in partitions. B's, on the right, are bare. A line that may come out is on the left,
 * and has five bytes of ordinal after its key.
 */
final class KeyRecords {
  /** What five bytes can number. */
  static final long MOST_LINES = 1L << 40;

  private static final int ORDINAL_BYTES = 5;
  private static final int ORDINAL_SHIFT = Long.SIZE - Byte.SIZE * ORDINAL_BYTES;

  private KeyRecords() {}

  static int bytes(KeyScheme scheme, Side side) {
    return scheme.bytes() + (side == Side.LEFT ? ORDINAL_BYTES : 0);
  }

  /** Adds the live keys of a batch whose first line has the ordinal {@code first}. */
  static void write(
      KeyScheme scheme, Side side, BatchKeys batch, long first, int bits, BucketWriter writer) {
    long[] keys = batch.keys();
    Selection live = batch.live();
    byte[] trays = writer.array();
    int words = scheme.words();
    int length = bytes(scheme, side);
    for (int word = 0; word < live.words(); word++) {
      for (long rest = live.bits()[word]; rest != 0; rest &= rest - 1) {
        int line = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
        int key = line * words;
        int at = writer.reserve(Partitions.choose(keys[key], 0, bits), length);
        // The key then covers whatever part of this word is not the ordinal's.
        Bytes.putLong(trays, at + length - Long.BYTES, (first + line) << ORDINAL_SHIFT);
        Bytes.putLong(trays, at, keys[key]);
        Bytes.putLong(trays, at + Long.BYTES, keys[key + 1]);
        for (int i = 2; i < words; i++) {
          Bytes.putLong(trays, at + i * Long.BYTES, keys[key + i]);
        }
      }
    }
  }

  static void readKey(byte[] page, int at, long[] key) {
    key[0] = Bytes.getLong(page, at);
    key[1] = Bytes.getLong(page, at + Long.BYTES);
    for (int word = 2; word < key.length; word++) {
      key[word] = Bytes.getLong(page, at + word * Long.BYTES);
    }
  }

  /** The ordinal of the left record that ends at {@code end}. */
  static long ordinalBefore(byte[] page, int end) {
    return Bytes.getLong(page, end - Long.BYTES) >>> ORDINAL_SHIFT;
  }
}
