package dev.bigdiff.base;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The passwords in what a user typed, however badly, so that no text need repeat them. */
public final class Secrets {
  private static final String MASK = "***";

  /** Between a user's name and the last "@", as in a URL; or after Oracle's "user/". */
  private static final Pattern BEFORE_HOST = Pattern.compile(
      "^(?:jdbc:oracle:\\w+:[^/@]+/|(?:[\\w+.:-]*:/+|[\\w+.-]*//)?+[^:/]*:)(.+)@", Pattern.DOTALL);

  private static final String SETTING = "(?:password\\d?|passwd|pwd|secret|token)\\s*=\\s*";

  private static final Pattern IN_SETTING =
      Pattern.compile("(?i)" + SETTING + "(\\{.*}|'[^']*'|[^&;]+)");

  private Secrets() {}

  /** The passwords that an argument, such as a database's location, seems to hold. */
  public static List<String> in(String argument) {
    List<String> secrets = new ArrayList<>();
    for (Pattern pattern : List.of(BEFORE_HOST, IN_SETTING)) {
      for (Matcher found = pattern.matcher(argument); found.find(); ) {
        secrets.add(found.group(1));
      }
    }
    return secrets;
  }

  /** Whether a location has its password between these two texts: before the host, or in a setting. */
  public static boolean liesBetween(CharSequence before, String after) {
    return Pattern.matches("(?is).*" + SETTING + "[{']?", before)
        || (after.startsWith("@") && Pattern.matches("(?s).*[^/][:/]", before));
  }

  /** The argument without its passwords. */
  public static String hide(String argument) {
    String hidden = argument;
    // Settings go first, since an "@" in one would pass for the end of a login.
    for (Pattern pattern : List.of(IN_SETTING, BEFORE_HOST)) {
      String text = hidden;
      hidden = pattern
          .matcher(text)
          .replaceAll(
              found -> Matcher.quoteReplacement(text.substring(found.start(), found.start(1))
                  + MASK
                  + text.substring(found.end(1), found.end())));
    }
    return hidden;
  }

  /** A message in which each of {@code arguments} that it repeats has lost its passwords. */
  public static String hideArguments(String message, List<String> arguments) {
    String hidden = message;
    for (String argument : arguments) {
      String value = argument.replaceFirst("^--[\\w-]+=", "");
      // As a path, a location has its doubled slashes merged.
      for (String spelling : List.of(argument, value, value.replaceAll("/+", "/"))) {
        hidden = hidden.replace(spelling, hide(spelling));
      }
    }
    return hidden;
  }

  /**
   * Another program's text without these passwords. One is hidden only where it is a word of its
   * own: a mask in the middle of a known word would give a short password away.
   */
  public static String hideWords(String text, List<String> secrets) {
    String hidden = text;
    for (String secret : secrets) {
      if (!secret.isEmpty()) {
        hidden =
            hidden.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", MASK);
      }
    }
    return hidden;
  }
}
