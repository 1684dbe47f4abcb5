package dev.bigdiff.core.spi;

import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/**
 * Where changes go. Each worker renders them into its own buffer, side by side with the others, and
 * the buffers are flushed one at a time in the order of the result: added rows in right's order,
 * then removed and changed rows in left's.
 */
public interface ChangeSink extends AutoCloseable {
  /** One thread's changes that have not had their turn yet. The views it is given are reused. */
  interface Buffer {
    /**
     * Comes before a change: how far through its source the row lies, from 0 to 1, or NaN if the
     * source was narrowed. An added row lies in right, and the others in left.
     */
    default void at(double fraction) {}

    /** Comes before a removed or changed row of a snapshot: the hash that it had. */
    default void hadHash(long hash) {}

    void added(Fields row);

    void removed(Fields row);

    /** Takes two rows, and for each of {@link Plan#values} whether it differs. */
    void changed(Fields before, Fields after, boolean[] differs);

    /** About how much memory the buffered changes take. */
    long bytes();

    void flush();
  }

  /** Called before {@link #open}, for a sink that must know more of the sources than their columns. */
  default void meet(Table left, Table right) {}

  /**
   * Called before {@link #open} if a snapshot will be saved after {@link #finish}, past which these
   * changes cannot be found again. They must then be safely stored, and replace no earlier ones.
   */
  default void precedeSnapshot() {}

  /** Called before {@link #open} where left is a snapshot and right is not. */
  default void noteHashing(RowHashing hashing) {}

  /**
   * Called before any row is read, and again after {@link #close} if the comparison starts over.
   * {@code inputs} are files that must survive.
   */
  void open(Plan plan, List<Path> inputs);

  /**
   * A buffer for one thread. One whose rendering of a change can far outgrow the rows should call
   * {@code flushIfFull} as it goes, which may call its {@link Buffer#flush}.
   */
  Buffer newBuffer(Runnable flushIfFull);

  /** Whether a program will apply the changes by key, which a repeated key would mislead. */
  default boolean isAppliedByKey() {
    return false;
  }

  /**
   * Comes before the changes. Empty if no repeated key is among them; otherwise, how many unchanged
   * rows are identical to an added or changed one.
   */
  default void noteRepeats(OptionalLong twins) {}

  /** Whether it has a use for {@link Buffer#at} and {@link #repeated}, which take time. */
  default boolean needsOverview() {
    return false;
  }

  /** Takes a row of each of the few keys that have the most rows, if any key has several. */
  default void repeated(Side side, Fields row, long leftRows, long rightRows) {}

  /** Whether it is of no use to a quick comparison, which gives it the summary alone. */
  default boolean needsChanges() {
    return true;
  }

  /** Called once all went well: only now may an output appear. */
  default void finish(Summary summary) {}

  /** Always called last, to discard whatever was not finished. */
  @Override
  default void close() {}
}
