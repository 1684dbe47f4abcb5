/** Cancels the equal rows of two sides that are in key order, without hashing them. */
@NullMarked
package dev.bigdiff.core.internal.lockstep;

import org.jspecify.annotations.NullMarked;
