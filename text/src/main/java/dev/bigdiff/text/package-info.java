/** Diff, patch and merge for text and lists. Start at {@link dev.bigdiff.text.Differ} or {@link dev.bigdiff.text.Patch}. */
@NullMarked
package dev.bigdiff.text;

import org.jspecify.annotations.NullMarked;
