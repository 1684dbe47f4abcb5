/** Sources that need no format: rows that a caller supplies, and their spool. */
@NullMarked
package dev.bigdiff.core.internal.source;

import org.jspecify.annotations.NullMarked;
