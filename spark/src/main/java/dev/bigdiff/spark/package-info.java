/** Comparisons on Apache Spark. Start at {@link dev.bigdiff.spark.SparkDiff}. */
@NullMarked
package dev.bigdiff.spark;

import org.jspecify.annotations.NullMarked;
