package dev.bigdiff.core.internal.cluster;

/**
 * A set of 128-bit hashes that grows up to a limit. The hash of all zeros is taken for no hash.
 *
 * <p>It is many tables, chosen by the top bits. Each grows by itself, so growing needs next to no spare
 * memory, and hashes that arrive by partition fill one table at a time.
 */
public final class KeySet {
  private static final int TABLE_BITS = 8;
  private static final int LEAST_LONGS = 16;

  private final long mostBytes;
  private final long[][] tables = new long[1 << TABLE_BITS][LEAST_LONGS];
  private final int[] sizes = new int[tables.length];
  private long grownBytes;

  /** Takes one hash of a set. */
  public interface Visitor {
    void visit(long high, long low);
  }

  public KeySet(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  /** Whether it must be drained before the next is added. */
  public boolean isFull() {
    return grownBytes > mostBytes;
  }

  public void add(long high, long low) {
    int table = tableOf(high);
    long[] old = tables[table];
    if (16L * sizes[table] >= 5L * old.length) {
      grownBytes += (long) Long.BYTES * old.length;
      replace(table, 2 * old.length, this::add);
    }
    long[] slots = tables[table];
    int slot = slotFor(slots, high, low);
    sizes[table] += isUsed(slots, slot) ? 0 : 1;
    slots[slot] = high;
    slots[slot + 1] = low;
  }

  public boolean contains(long high, long low) {
    long[] slots = tables[tableOf(high)];
    return isUsed(slots, slotFor(slots, high, low));
  }

  /**
   * Says which of some hashes, high and low in turn, it contains. A first pass has no branch that
   * waits for memory, so the processor fetches many slots at once.
   */
  public void findEach(long[] hashes, int count, boolean[] found) {
    for (int i = 0; i < count; i++) {
      long[] slots = tables[tableOf(hashes[2 * i])];
      found[i] = isUsed(slots, firstSlot(slots, hashes[2 * i + 1]));
    }
    for (int i = 0; i < count; i++) {
      found[i] = found[i] && contains(hashes[2 * i], hashes[2 * i + 1]);
    }
  }

  /** Shows each hash to the visitor, and forgets them. */
  public void drain(Visitor visitor) {
    for (int table = 0; table < tables.length; table++) {
      replace(table, LEAST_LONGS, visitor);
    }
    grownBytes = 0;
  }

  private void replace(int table, int newLength, Visitor visitor) {
    long[] old = tables[table];
    tables[table] = new long[newLength];
    sizes[table] = 0;
    for (int slot = 0; slot < old.length; slot += 2) {
      if (isUsed(old, slot)) {
        visitor.visit(old[slot], old[slot + 1]);
      }
    }
  }

  private static int tableOf(long high) {
    return (int) (high >>> (Long.SIZE - TABLE_BITS));
  }

  private static boolean isUsed(long[] slots, int slot) {
    return (slots[slot] | slots[slot + 1]) != 0;
  }

  private static int firstSlot(long[] slots, long low) {
    // Hashes arrive in the order of the lowest bits.
    return (int) (low >>> Integer.SIZE) & (slots.length - 2);
  }

  private static int slotFor(long[] slots, long high, long low) {
    int mask = slots.length - 2;
    int slot = firstSlot(slots, low);
    while (isUsed(slots, slot) && (slots[slot] != high || slots[slot + 1] != low)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }
}
