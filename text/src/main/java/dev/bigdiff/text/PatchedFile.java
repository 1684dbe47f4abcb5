package dev.bigdiff.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a patch says of one file. Names are as written, and empty if the patch gives none.
 *
 * @param leftName null if the patch creates the file
 * @param rightName null if the patch deletes it
 */
public record PatchedFile(
    @Nullable String leftName, @Nullable String rightName, List<Change> changes) {
  /** A delta with its lines, read as UTF-8 and without their line ends. */
  public record Change(Delta delta, List<String> removed, List<String> added) {}
}
