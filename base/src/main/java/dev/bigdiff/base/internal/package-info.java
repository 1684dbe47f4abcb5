/** Plumbing for the other library modules. Not for programs: it changes without notice. */
@NullMarked
package dev.bigdiff.base.internal;

import org.jspecify.annotations.NullMarked;
