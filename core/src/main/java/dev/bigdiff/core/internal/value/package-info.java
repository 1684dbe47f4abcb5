/** The canonical encoding: two values are equal exactly when it gives them the same bytes. */
@NullMarked
package dev.bigdiff.core.internal.value;

import org.jspecify.annotations.NullMarked;
