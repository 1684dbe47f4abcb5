package dev.bigdiff.core.spi.cluster;

import dev.bigdiff.core.spi.ChangeSink;
import java.io.Serializable;
import java.util.Optional;

/** A sink for comparisons on a cluster, whose changes never pass through one machine. */
public interface ClusterSink extends ChangeSink {
  /** What one task gathers, which must stay small however many changes it is given. */
  interface Share extends Serializable {
    /** Its changes always come with {@link Buffer#at}. */
    Buffer newBuffer();

    void add(Share other);
  }

  /** After {@link #open}: an empty share, of which each task gets a copy. */
  default Optional<Share> share() {
    return Optional.empty();
  }

  /** Takes the sum of the shares, unless no task had any changes to look for. */
  default void takeShare(Share sum) {}

  /** Whether it has a use for {@link #takeChanges}. */
  default boolean keepsChanges() {
    return false;
  }

  /** Takes the post whose result holds every {@link CarriedChange}, unless the hashes settled all rows. */
  default void takeChanges(Post changes) {}
}
