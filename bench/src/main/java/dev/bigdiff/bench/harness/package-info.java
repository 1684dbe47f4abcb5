/** Times whole processes on any workload and has their answers checked. Knows no workload. */
@NullMarked
package dev.bigdiff.bench.harness;

import org.jspecify.annotations.NullMarked;
