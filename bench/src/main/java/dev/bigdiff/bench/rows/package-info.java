/** Workloads of {@code bigdiff rows}: pairs of delimited files whose differences are known. */
@NullMarked
package dev.bigdiff.bench.rows;

import org.jspecify.annotations.NullMarked;
