/** What a new kind of source or output implements. */
@NullMarked
package dev.bigdiff.core.spi;

import org.jspecify.annotations.NullMarked;
