/** Exact set operations and shuffles on lists of ids of any length. Start at {@link dev.bigdiff.core.sets.SetOperation}. */
@NullMarked
package dev.bigdiff.core.sets;

import org.jspecify.annotations.NullMarked;
