package dev.bigdiff.bench.data;

import java.util.Arrays;

/**
 * A seeded shuffle of the numbers below {@code size}, in constant memory. Each step is invertible
 * on numbers of just enough bits, and a result past the end is scrambled again until it is not.
 */
public final class Permutation {
  private static final int ROUNDS = 3;

  private final long size;
  private final long mask;
  private final int shift;
  private final long[] keys = new long[ROUNDS];

  public Permutation(long size, long seed) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, size - 1));
    this.size = size;
    mask = (1L << bits) - 1;
    shift = (bits + 1) / 2;
    Arrays.setAll(keys, round -> Dice.roll(seed, round));
  }

  public long at(long index) {
    long value = index;
    do {
      for (long key : keys) {
        value = ((value + (key >>> 24)) * (key | 1)) & mask;
        value ^= value >>> shift;
      }
    } while (value >= size);
    return value;
  }
}
