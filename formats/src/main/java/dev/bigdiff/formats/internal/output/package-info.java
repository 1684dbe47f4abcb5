/** The sinks behind {@link dev.bigdiff.formats.Outputs}. */
@NullMarked
package dev.bigdiff.formats.internal.output;

import org.jspecify.annotations.NullMarked;
