/** The stages of a row comparison. {@link dev.bigdiff.core.internal.rows.RowComparison} runs them. */
@NullMarked
package dev.bigdiff.core.internal.rows;

import org.jspecify.annotations.NullMarked;
