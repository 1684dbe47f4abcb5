/** What bigdiff's programs share: arguments, help and printing. It is no stable API. */
@NullMarked
package dev.bigdiff.command;

import org.jspecify.annotations.NullMarked;
