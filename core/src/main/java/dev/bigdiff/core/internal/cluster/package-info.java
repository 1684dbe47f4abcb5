/** What the tasks of rows and of sets share on a cluster. */
@NullMarked
package dev.bigdiff.core.internal.cluster;

import org.jspecify.annotations.NullMarked;
