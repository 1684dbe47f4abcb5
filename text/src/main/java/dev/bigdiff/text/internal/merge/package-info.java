/** Three-way merge: which side each stretch of the result comes from, and writing it. */
@NullMarked
package dev.bigdiff.text.internal.merge;

import org.jspecify.annotations.NullMarked;
