/** The diff itself: elements become integers, the integers are aligned, and the edits are tidied. */
@NullMarked
package dev.bigdiff.text.internal.align;

import org.jspecify.annotations.NullMarked;
