/** Comparing rows. Start at {@link dev.bigdiff.core.RowDiff}. */
@NullMarked
package dev.bigdiff.core;

import org.jspecify.annotations.NullMarked;
