/** The stages of a set operation. {@link dev.bigdiff.core.internal.sets.SetRun} calls them in order. */
@NullMarked
package dev.bigdiff.core.internal.sets;

import org.jspecify.annotations.NullMarked;
