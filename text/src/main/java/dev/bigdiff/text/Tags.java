package dev.bigdiff.text;

import dev.bigdiff.base.LosslessText;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Renders rows as strings, with the caller's tags around removed and added spans.
 *
 * <pre>{@code Tags.of("~", "~", "**", "**").merged(row)  // a ~quick~**slow** fox}</pre>
 *
 * @param escape applied to the text of each span, and never to the tags
 */
public record Tags(
    String openRemoved,
    String closeRemoved,
    String openAdded,
    String closeAdded,
    UnaryOperator<String> escape) {
  /** Tags that leave the text as it is. For a web page, add {@code escaping(Tags::escapeHtml)}. */
  public static Tags of(
      String openRemoved, String closeRemoved, String openAdded, String closeAdded) {
    return new Tags(openRemoved, closeRemoved, openAdded, closeAdded, UnaryOperator.identity());
  }

  /** {@code <del>} and {@code <ins>} around escaped text. */
  public static Tags html() {
    return new Tags("<del>", "</del>", "<ins>", "</ins>", Tags::escapeHtml);
  }

  public Tags escaping(UnaryOperator<String> newEscape) {
    return new Tags(openRemoved, closeRemoved, openAdded, closeAdded, newEscape);
  }

  /** The row's left line, or the empty string if it has none. */
  public String left(Row row) {
    return render(row.left());
  }

  /** The row's right line, or the empty string if it has none. */
  public String right(Row row) {
    return render(row.right());
  }

  /** Both sides as one line. */
  public String merged(Row row) {
    return render(row.merged());
  }

  private String render(Row.@Nullable Line line) {
    return line == null ? "" : render(line.spans());
  }

  private String render(List<Span> spans) {
    StringBuilder rendered = new StringBuilder();
    for (Span span : spans) {
      String text = escape.apply(span.text());
      switch (span.kind()) {
        case SAME -> rendered.append(text);
        case REMOVED -> rendered.append(openRemoved).append(text).append(closeRemoved);
        case ADDED -> rendered.append(openAdded).append(text).append(closeAdded);
      }
    }
    return rendered.toString();
  }

  /**
   * Makes text safe in an element or a quoted attribute. Control characters, which a browser would
   * hide or obey, become their pictures, such as ␛, and those that reorder text their code points.
   */
  public static String escapeHtml(String text) {
    StringBuilder escaped = new StringBuilder(text.length() + 16);
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      at += Character.charCount(character);
      switch (character) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        case '"' -> escaped.append("&quot;");
        case '\'' -> escaped.append("&#39;");
        case 0x202A, 0x202B, 0x202C, 0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069 ->
          escaped.append("\\u").append(Integer.toHexString(character));
        default -> appendVisibly(character, escaped);
      }
    }
    return escaped.toString();
  }

  private static void appendVisibly(int character, StringBuilder to) {
    int badByte = LosslessText.badByte(character);
    if (badByte >= 0) {
      to.append("\\x").append(Integer.toHexString(badByte));
    } else {
      to.appendCodePoint(character < ' ' && character != '\t' ? '␀' + character : character);
    }
  }
}
