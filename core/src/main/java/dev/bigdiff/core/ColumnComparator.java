package dev.bigdiff.core;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A caller's own test of equality for one column. It is asked only about values that differ, and
 * from several threads at once.
 */
@FunctionalInterface
public interface ColumnComparator extends Serializable {
  /** Whether two values count as equal. They come as {@link Row#get(int)} gives them. */
  boolean equal(@Nullable String left, @Nullable String right);
}
