/** The command line. {@link dev.bigdiff.cli.Main} picks a command, which calls the public API. */
@NullMarked
package dev.bigdiff.cli;

import org.jspecify.annotations.NullMarked;
