/** What a cluster must offer for comparisons to run on it: tasks, and a way to post bytes between them. */
@NullMarked
package dev.bigdiff.core.spi.cluster;

import org.jspecify.annotations.NullMarked;
