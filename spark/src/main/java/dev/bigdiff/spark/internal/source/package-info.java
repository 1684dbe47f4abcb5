/** Datasets and files as the tables and lists of a cluster. */
@NullMarked
package dev.bigdiff.spark.internal.source;

import org.jspecify.annotations.NullMarked;
