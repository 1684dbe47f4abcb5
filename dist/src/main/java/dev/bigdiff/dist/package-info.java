/** Writes the man pages and completions of the archive, when it is built. */
@NullMarked
package dev.bigdiff.dist;

import org.jspecify.annotations.NullMarked;
