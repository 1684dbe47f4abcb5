package dev.bigdiff.text.internal.patch;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** File names in a patch's headers, where awkward ones are quoted as in C. */
public final class FileNames {
  /** The name of a side on which the file does not exist. */
  public static final String NO_FILE = "/dev/null";

  private static final String ESCAPED = "\007\b\t\n\013\f\r\"\\";
  private static final String ESCAPES = "abtnvfr\"\\";

  /** A name, and where it ended in its line. */
  record Parsed(String name, int end) {}

  private FileNames() {}

  public static String quote(String name) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int at = 0; at < name.length(); at++) {
      char character = name.charAt(at);
      int escape = ESCAPED.indexOf(character);
      if (escape >= 0) {
        quoted.append('\\').append(ESCAPES.charAt(escape));
      } else if (character < ' ' || character == 0x7F) {
        quoted.append('\\').append(Integer.toOctalString(01000 | character), 1, 4);
      } else {
        quoted.append(character);
      }
    }
    return quoted.length() == name.length() + 1 && name.indexOf(' ') < 0 ? name : quoted + "\"";
  }

  /** Reads the name at the start of {@code text}. Unquoted, it ends at a tab. */
  static Parsed parse(String text) {
    if (text.startsWith("\"")) {
      ByteArrayOutputStream name = new ByteArrayOutputStream();
      for (int at = 1; at < text.length(); ) {
        if (text.charAt(at) == '"') {
          return new Parsed(name.toString(StandardCharsets.UTF_8), at + 1);
        }
        at = unescape(text, at, name);
      }
    }
    int end = text.indexOf('\t') < 0 ? text.stripTrailing().length() : text.indexOf('\t');
    return new Parsed(text.substring(0, end), end);
  }

  /** Appends one character or escape, and returns the position after it. */
  private static int unescape(String text, int at, ByteArrayOutputStream name) {
    if (text.charAt(at) == '\\' && at + 1 < text.length()) {
      int escape = ESCAPES.indexOf(text.charAt(at + 1));
      if (escape >= 0) {
        name.write(ESCAPED.charAt(escape));
        return at + 2;
      }
      String digits = text.substring(at + 1, Math.min(text.length(), at + 4));
      if (digits.matches("[0-3][0-7][0-7]")) {
        name.write(Integer.parseInt(digits, 8));
        return at + 4;
      }
    }
    int end = text.offsetByCodePoints(at, 1);
    name.writeBytes(text.substring(at, end).getBytes(StandardCharsets.UTF_8));
    return end;
  }
}
