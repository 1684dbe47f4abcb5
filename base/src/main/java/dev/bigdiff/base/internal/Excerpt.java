package dev.bigdiff.base.internal;

import org.jspecify.annotations.Nullable;

/** A user's text, made short enough for a one-line message. */
public final class Excerpt {
  private static final int LONGEST = 60;

  private Excerpt() {}

  public static String quote(@Nullable String text) {
    if (text == null) {
      return "NULL";
    }
    boolean fits = text.codePointCount(0, text.length()) <= LONGEST;
    String shown = fits ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST)) + "...";
    return "'" + shown.replace("\n", "\\n").replace("\r", "\\r") + "'";
  }
}
