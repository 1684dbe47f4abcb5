/** Each option, defined once, and the jobs that options describe. */
@NullMarked
package dev.bigdiff.job;

import org.jspecify.annotations.NullMarked;
