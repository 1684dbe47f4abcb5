/** Results as datasets and as folders. */
@NullMarked
package dev.bigdiff.spark.internal.output;

import org.jspecify.annotations.NullMarked;
