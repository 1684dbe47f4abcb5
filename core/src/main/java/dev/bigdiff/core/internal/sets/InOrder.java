package dev.bigdiff.core.internal.sets;

import dev.bigdiff.base.internal.Turns;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs steps that are numbered from 0, one at a time and in order. A step that comes early is left
 * for the thread that brings the one before it, so a thread that stalls does not hold up the rest.
 */
final class InOrder {
  private static final int MOST_WAITING = 16;

  private final Turns turns = new Turns();
  private final Map<Long, Runnable> waiting = new HashMap<>();

  /** Returns once every step before {@code turn} has run. */
  void await(long turn) {
    turns.await(turn);
  }

  void run(long turn, Runnable step) {
    if (tryLeave(turn, step)) {
      return;
    }
    turns.await(turn);
    long current = turn;
    for (Runnable next = step; next != null; next = finish(current++)) {
      next.run();
    }
  }

  private synchronized boolean tryLeave(long turn, Runnable step) {
    boolean leaves = !turns.hasCome(turn) && waiting.size() < MOST_WAITING;
    if (leaves) {
      waiting.put(turn, step);
    }
    return leaves;
  }

  /** Returns the next step, if it was left. */
  private synchronized @Nullable Runnable finish(long turn) {
    turns.finish(turn);
    return waiting.remove(turn + 1);
  }
}
