package dev.bigdiff.core.internal.cluster;

/** A set of 128-bit hashes that grows up to a limit. The hash of all zeros is taken for no hash. */
public final class KeySet {
  private final long mostBytes;
  private long[] slots = new long[1 << 10];
  private int size;

  /** Takes one hash of a set. */
  public interface Visitor {
    void visit(long high, long low);
  }

  public KeySet(long mostBytes) {
    this.mostBytes = Math.min(mostBytes, 1 << 30);
  }

  /** Whether it must be drained before the next is added. */
  public boolean isFull() {
    return isCrowded() && 3L * slots.length * Long.BYTES > mostBytes;
  }

  public void add(long high, long low) {
    if (isCrowded()) {
      drain(2 * slots.length, this::add);
    }
    int slot = slotFor(high, low);
    size += isUsed(slots, slot) ? 0 : 1;
    slots[slot] = high;
    slots[slot + 1] = low;
  }

  public boolean contains(long high, long low) {
    return isUsed(slots, slotFor(high, low));
  }

  /** Shows each hash to the visitor, and forgets them. */
  public void drain(Visitor visitor) {
    drain(slots.length, visitor);
  }

  private void drain(int newLength, Visitor visitor) {
    long[] old = slots;
    slots = new long[newLength];
    size = 0;
    for (int slot = 0; slot < old.length; slot += 2) {
      if (isUsed(old, slot)) {
        visitor.visit(old[slot], old[slot + 1]);
      }
    }
  }

  private boolean isCrowded() {
    return 4L * size >= slots.length;
  }

  private static boolean isUsed(long[] slots, int slot) {
    return (slots[slot] | slots[slot + 1]) != 0;
  }

  private int slotFor(long high, long low) {
    int mask = slots.length - 2;
    // Hashes arrive in the order of the bits that partitioned them, and of the lowest of the
    // others.
    int slot = (int) (low >>> Integer.SIZE) & mask;
    while (isUsed(slots, slot) && (slots[slot] != high || slots[slot + 1] != low)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }
}
