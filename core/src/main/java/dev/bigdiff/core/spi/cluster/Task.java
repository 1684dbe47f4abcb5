package dev.bigdiff.core.spi.cluster;

import java.io.Serializable;

/** Work for one processor of a cluster. */
@FunctionalInterface
public interface Task extends Serializable {
  void run(Worker worker);

  /** Work on one part of a source. */
  @FunctionalInterface
  interface OnPart<P> extends Serializable {
    void run(Worker worker, P part);
  }

  /** What is left of a task, for {@link Worker#goOnWith}. */
  interface Rest extends AutoCloseable {
    /** Does a little, and returns whether there is more. */
    boolean step();

    @Override
    void close();
  }
}
