package dev.bigdiff.text.internal.align;

/**
 * Finds the first position of a hash in an array of them. Open addressing, half full; a slot's low
 * bits are a position plus one, and its spare high bits are part of the hash, so that a probe seldom
 * has to look at the array. Once filled, any thread may search it.
 */
public final class HashIndex {
  /** With the array of hashes. */
  public static final int BYTES_PER_HASH = Long.BYTES + 2 * Integer.BYTES;

  /** Short calls get compiled sooner than one long loop does. */
  private static final int STEP = 256;

  private final long[] hashes;
  private final int[] slots;
  private final int positionMask;

  /** Also sets each of {@code firsts} to the first position that has the same hash. */
  public HashIndex(long[] hashes, int[] firsts) {
    this.hashes = hashes;
    slots = new int[2 * hashes.length + 1];
    positionMask = -1 >>> Integer.numberOfLeadingZeros(hashes.length | 1);
    for (int from = 0; from < hashes.length; from += STEP) {
      add(from, Math.min(hashes.length, from + STEP), firsts);
    }
  }

  private void add(int from, int to, int[] firsts) {
    for (int at = from; at < to; at++) {
      long hash = hashes[at];
      int slot = slotOf(hash);
      if (slots[slot] == 0) {
        slots[slot] = ((int) hash & ~positionMask) | (at + 1);
      }
      firsts[at] = (slots[slot] & positionMask) - 1;
    }
  }

  /** The first position of the hash, or the number of hashes if it has none. */
  public int find(long hash) {
    int entry = slots[slotOf(hash)];
    return entry == 0 ? hashes.length : (entry & positionMask) - 1;
  }

  /** The slot that holds the hash, or the free one where it belongs. */
  private int slotOf(long hash) {
    int slot = (int) (((hash >>> 32) * slots.length) >>> 32);
    for (int entry = slots[slot]; entry != 0; entry = slots[slot]) {
      if (((entry ^ (int) hash) & ~positionMask) == 0
          && hashes[(entry & positionMask) - 1] == hash) {
        break;
      }
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }
}
