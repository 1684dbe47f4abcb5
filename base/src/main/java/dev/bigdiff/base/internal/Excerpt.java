package dev.bigdiff.base.internal;

import dev.bigdiff.base.Secrets;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A user's text, made short enough for a one-line message. */
public final class Excerpt {
  private static final int LONGEST = 60;
  private static final int NAMES_SHOWN = 12;
  private static final int LONGEST_LOCATION = 4096;

  private Excerpt() {}

  public static String quote(@Nullable String text) {
    if (text == null) {
      return "NULL";
    }
    // Once cut short, a location would no longer be recognised, and its password would show.
    String whole = (text.length() < LONGEST_LOCATION && text.matches("(?s)(jdbc:|[\\w+]+://).*"))
        ? Secrets.hide(text)
        : text;
    boolean fits = whole.codePointCount(0, whole.length()) <= LONGEST;
    String shown = fits ? whole : whole.substring(0, whole.offsetByCodePoints(0, LONGEST)) + "...";
    return "'" + shown.replace("\n", "\\n").replace("\r", "\\r") + "'";
  }

  /** The first few names, in quotes. */
  public static String list(List<String> names) {
    StringJoiner text = new StringJoiner(", ");
    for (String name : names.subList(0, Math.min(NAMES_SHOWN, names.size()))) {
      text.add(quote(name));
    }
    return text
        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
  }
}
