/** Workloads for text diff, patch and merge. */
@NullMarked
package dev.bigdiff.bench.text;

import org.jspecify.annotations.NullMarked;
