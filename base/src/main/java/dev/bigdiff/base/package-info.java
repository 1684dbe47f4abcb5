/** What every job shares: its one exception, its limits, and output that appears whole. */
@NullMarked
package dev.bigdiff.base;

import org.jspecify.annotations.NullMarked;
