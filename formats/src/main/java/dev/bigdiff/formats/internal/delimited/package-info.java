/** Delimited text, scanned by many threads at once. */
@NullMarked
package dev.bigdiff.formats.internal.delimited;

import org.jspecify.annotations.NullMarked;
