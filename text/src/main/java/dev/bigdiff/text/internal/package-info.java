/** Accounting that every stage of a comparison shares. */
@NullMarked
package dev.bigdiff.text.internal;

import org.jspecify.annotations.NullMarked;
