package dev.bigdiff.text.internal.lines;

import dev.bigdiff.base.internal.Bytes;
import java.util.concurrent.ThreadLocalRandom;

/** Suggests which lines are equal. Whoever acts on it checks the bytes. */
public interface LineHash {
  long of(byte[] bytes, int from, int to);

  static LineHash fresh() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return new Folding(random.nextLong(), random.nextLong());
  }

  /**
   * Folds the 128-bit product of each two words, as wyhash does, under random keys. A library's hash
   * has a path for each length, and waiting for those to be compiled took 40 ms of each large run.
   */
  record Folding(long seed, long key) implements LineHash {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    @Override
    public long of(byte[] bytes, int from, int to) {
      long state = seed;
      int lastWord = to - Long.BYTES;
      if (lastWord < from) {
        long word = 0;
        for (int at = from; at < to; at++) {
          word = word << 8 | (bytes[at] & 0xFF);
        }
        state = fold(word ^ key, state);
      } else {
        // The last words overlap those before them, so that no bytes are left over.
        for (int at = from; at < to; at += Math.min(2 * Long.BYTES, to - at)) {
          long first = Bytes.getLong(bytes, Math.min(at, lastWord));
          long second = Bytes.getLong(bytes, Math.min(at, lastWord - Long.BYTES) + Long.BYTES);
          state = fold(first ^ key, second ^ state);
        }
      }
      return fold(state ^ (to - from), GOLDEN_RATIO);
    }

    private static long fold(long one, long other) {
      return (one * other) ^ Math.multiplyHigh(one, other);
    }
  }
}
