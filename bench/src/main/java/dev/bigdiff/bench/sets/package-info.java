/** Workloads of {@code bigdiff set} and {@code bigdiff shuffle}: lists of ids, one a line. */
@NullMarked
package dev.bigdiff.bench.sets;

import org.jspecify.annotations.NullMarked;
