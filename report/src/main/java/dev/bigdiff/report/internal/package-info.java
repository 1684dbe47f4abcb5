/** The parts of the terminal summary. */
@NullMarked
package dev.bigdiff.report.internal;

import org.jspecify.annotations.NullMarked;
