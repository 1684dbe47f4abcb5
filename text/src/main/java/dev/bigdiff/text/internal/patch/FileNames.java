package dev.bigdiff.text.internal.patch;

import dev.bigdiff.base.LosslessText;
import java.io.ByteArrayOutputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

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
    for (int character : name.codePoints().toArray()) {
      int escape = ESCAPED.indexOf(character);
      if (escape >= 0) {
        quoted.append('\\').append(ESCAPES.charAt(escape));
      } else if (character < ' ' || character == 0x7F || LosslessText.badByte(character) >= 0) {
        quoted.append('\\').append(Integer.toOctalString(01000 | (character & 0xFF)), 1, 4);
      } else {
        quoted.appendCodePoint(character);
      }
    }
    return quoted.length() == name.length() + 1 && name.indexOf(' ') < 0 ? name : quoted + "\"";
  }

  /** The {@code name} in which a path ends, with the bytes that only the path's URI still has. */
  public static String exact(String name, Path path) {
    if (name.indexOf('\uFFFD') < 0) {
      return name;
    }
    List<String> parts =
        List.of(path.toUri().toASCIIString().replace("+", "%2B").split("/"));
    String tail =
        String.join("/", parts.subList(parts.size() - name.split("/").length, parts.size()));
    byte[] bytes =
        URLDecoder.decode(tail, StandardCharsets.ISO_8859_1).getBytes(StandardCharsets.ISO_8859_1);
    return LosslessText.decode(bytes, 0, bytes.length);
  }

  /** Reads the name at the start of {@code text}. Unquoted, it ends at a tab. */
  static Parsed parse(String text) {
    if (text.startsWith("\"")) {
      ByteArrayOutputStream name = new ByteArrayOutputStream();
      for (int at = 1; at < text.length(); ) {
        if (text.charAt(at) == '"') {
          return new Parsed(LosslessText.decode(name.toByteArray(), 0, name.size()), at + 1);
        }
        at = unescape(text, at, name);
      }
    }
    int end = text.indexOf('\t') < 0 ? text.stripTrailing().length() : text.indexOf('\t');
    return new Parsed(text.substring(0, end), end);
  }

  /** Reads a name that is all of {@code text}, as in git's own headers, where it may end in a space. */
  static String whole(String text) {
    return text.startsWith("\"") ? parse(text).name() : text;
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
    name.writeBytes(LosslessText.encode(text.substring(at, end)));
    return end;
  }
}
