/** Spark as a {@link dev.bigdiff.core.spi.cluster.Cluster}. */
@NullMarked
package dev.bigdiff.spark.internal;

import org.jspecify.annotations.NullMarked;
