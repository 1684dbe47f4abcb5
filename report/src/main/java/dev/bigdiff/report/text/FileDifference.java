package dev.bigdiff.report.text;

import dev.bigdiff.report.TerminalText;
import dev.bigdiff.text.TextDiff;
import dev.bigdiff.text.Unified;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Two files that differ.
 *
 * @param name the path within both folders; empty when two files were named
 * @param lines absent unless the files' lines were compared
 */
public record FileDifference(
    String name,
    String left,
    String right,
    Kind kind,
    @Nullable Lines lines) {
  /** What is known of how they differ. */
  public enum Kind {
    CHANGED,
    BINARY,
    ONLY_LEFT,
    ONLY_RIGHT,
    /** A file against a folder, or something that is neither. */
    NOT_COMPARABLE;

    String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** A diff, and the same under its headers. */
  public record Lines(TextDiff diff, Unified unified) {}

  /** One line, in the words that scripts know from diff. */
  String sentence() {
    String sentence = switch (kind) {
      case CHANGED -> "Files " + left + " and " + right + " differ";
      case BINARY -> "Binary files " + left + " and " + right + " differ";
      case ONLY_LEFT -> onlyIn(left);
      case ONLY_RIGHT -> onlyIn(right);
      case NOT_COMPARABLE -> "Not both files or both folders: " + left + " and " + right;
    };
    return TerminalText.escape(sentence) + "\n";
  }

  private static String onlyIn(String path) {
    int slash = path.lastIndexOf('/');
    return "Only in " + path.substring(0, Math.max(0, slash)) + ": " + path.substring(slash + 1);
  }
}
