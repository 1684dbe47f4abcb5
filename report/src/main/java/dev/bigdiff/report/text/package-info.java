/** Text diffs as the command line prints them. Each format is a {@link dev.bigdiff.report.text.DiffPrinter}. */
@NullMarked
package dev.bigdiff.report.text;

import org.jspecify.annotations.NullMarked;
