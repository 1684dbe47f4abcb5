package dev.bigdiff.core.internal.sets;

import dev.bigdiff.core.spi.LineBatch;

/** Takes the lines of the result, a batch at a time. */
interface LineSink {
  /** One thread's way in. */
  interface Input {
    /** Takes the chosen lines of a batch, whose data it may overwrite. */
    void add(LineBatch batch, Selection chosen, long firstOrdinal);

    /** Follows {@link #add}, once every earlier batch has had its turn. */
    default void inTurn() {}

    default void finish() {}
  }

  /** Whether a batch's data must stay as it is until {@link Input#inTurn}. */
boolean holdsBatches();

Input input();

  /** Writes whatever it has held back, and returns the lines written in all. */
  long complete();
}
