/** Java programs that bigdiff is timed against, each run as a process of its own. */
@NullMarked
package dev.bigdiff.bench.peers;

import org.jspecify.annotations.NullMarked;
