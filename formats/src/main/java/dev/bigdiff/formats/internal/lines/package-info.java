/** Text as numbered batches of lines, read in order by several threads. */
@NullMarked
package dev.bigdiff.formats.internal.lines;

import org.jspecify.annotations.NullMarked;
