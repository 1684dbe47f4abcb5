/** The unified format: writing it, reading it and applying it. */
@NullMarked
package dev.bigdiff.text.internal.patch;

import org.jspecify.annotations.NullMarked;
