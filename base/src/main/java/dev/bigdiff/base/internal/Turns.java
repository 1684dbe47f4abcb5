package dev.bigdiff.base.internal;

/** Lets workers that hold the numbers 0, 1, 2... act one at a time, in that order. */
public final class Turns {
  /** A turn usually comes within microseconds, far sooner than a sleeping thread would wake. */
  private static final int SPINS = 2000;

  private volatile long current;

  public boolean hasCome(long turn) {
    return current == turn;
  }

  public void await(long turn) {
    for (int spin = 0; spin < SPINS; spin++) {
      if (hasCome(turn)) {
        return;
      }
      Thread.onSpinWait();
    }
    synchronized (this) {
      Workers.await(this, () -> hasCome(turn));
    }
  }

  /** Waits for {@code turn} if it has not come, and ends it. */
  public void finish(long turn) {
    await(turn);
    synchronized (this) {
      current = turn + 1;
      notifyAll();
    }
  }
}
