/** Bytes as lines: where they are kept, how they are found, and when two are equal. */
@NullMarked
package dev.bigdiff.text.internal.lines;

import org.jspecify.annotations.NullMarked;
