/** The commands as calls of the Java API, for {@code bin/bench run --api}. */
@NullMarked
package dev.bigdiff.bench.api;

import org.jspecify.annotations.NullMarked;
