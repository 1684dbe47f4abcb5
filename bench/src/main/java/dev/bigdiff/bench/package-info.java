/** The commands of {@code bin/bench}, and the list of suites. */
@NullMarked
package dev.bigdiff.bench;

import org.jspecify.annotations.NullMarked;
