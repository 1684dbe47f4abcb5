/** Partitioning and sorting of more records than memory holds. */
@NullMarked
package dev.bigdiff.core.internal.spill;

import org.jspecify.annotations.NullMarked;
