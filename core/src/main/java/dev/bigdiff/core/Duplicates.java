package dev.bigdiff.core;

import dev.bigdiff.base.BigDiffException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What to do where one side has several rows for a key.
 *
 * @param versionColumn the column that {@link Rule#LATEST} goes by, and null for the other rules
 */
public record Duplicates(Rule rule, @Nullable String versionColumn) implements Serializable {
  /** The rules, each described at its constant or factory in {@link Duplicates}. */
  public enum Rule {
    ALL,
    FIRST,
    LAST,
    LATEST,
    ERROR
  }

  /** Identical rows cancel one for one, and the rest pair up in the order of their values. */
  public static final Duplicates ALL = new Duplicates(Rule.ALL, null);

  /** Only a key's first row counts. */
  public static final Duplicates FIRST = new Duplicates(Rule.FIRST, null);

  /** Only a key's last row counts. */
  public static final Duplicates LAST = new Duplicates(Rule.LAST, null);

  /** A repeated key stops the comparison. */
  public static final Duplicates ERROR = new Duplicates(Rule.ERROR, null);

  public Duplicates {
    if ((rule == Rule.LATEST) != (versionColumn != null)) {
      throw new IllegalArgumentException(
          "only the rule LATEST has a version column, and it needs one");
    }
  }

  /** Only the row with the greatest number or time in a column counts; a tie goes to the later. */
  public static Duplicates latest(String column) {
    return new Duplicates(Rule.LATEST, column);
  }

  /** Reads what {@link #label} writes. */
  public static Duplicates parse(String text) {
    String latest = "latest:";
    if (text.startsWith(latest) && text.length() > latest.length()) {
      return latest(text.substring(latest.length()));
    }
    for (Duplicates known : List.of(ALL, FIRST, LAST, ERROR)) {
      if (known.label().equals(text)) {
        return known;
      }
    }
    throw new BigDiffException(
        "--duplicates takes all, first, last, latest:COLUMN or error, not '" + text + "'");
  }

  /** The rule as the command line spells it. */
  public String label() {
    return rule.name().toLowerCase(Locale.ROOT)
        + (versionColumn == null ? "" : ":" + versionColumn);
  }
}
