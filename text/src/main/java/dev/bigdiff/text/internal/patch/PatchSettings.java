package dev.bigdiff.text.internal.patch;

import dev.bigdiff.base.Limits;
import java.util.OptionalInt;

/**
 * How a patch is applied.
 *
 * @param fuzz how many lines of context at each end of a hunk may differ
 * @param ignoresTrailingSpace whether white space at the end of a line may differ
 * @param strip how many leading folders of each name to drop; if empty, the names decide
 */
public record PatchSettings(
    int fuzz, boolean ignoresTrailingSpace, OptionalInt strip, Limits limits) {}
