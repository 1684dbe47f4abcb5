/** Files, folders, globs and pipes as UTF-8 bytes that can be read at any position. */
@NullMarked
package dev.bigdiff.formats.internal.input;

import org.jspecify.annotations.NullMarked;
