/** Results for people. */
@NullMarked
package dev.bigdiff.report;

import org.jspecify.annotations.NullMarked;
