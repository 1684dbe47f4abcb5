package dev.bigdiff.text.internal.rows;

import dev.bigdiff.text.Hunk;
import dev.bigdiff.text.Row;
import dev.bigdiff.text.Tags;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Rows as an HTML table of four columns: a line number and a line, for each side. */
public final class HtmlTable {
  public static final String CSS = """
      .bigdiff { border-collapse: collapse; width: 100%; font-family: monospace; }
      .bigdiff td { padding: 0 .5em; vertical-align: top; }
      .bigdiff .left, .bigdiff .right { width: 50%; white-space: pre-wrap; overflow-wrap: anywhere; }
      .bigdiff .number, .bigdiff .hunk, .bigdiff .ending { opacity: .6; user-select: none; }
      .bigdiff .number { text-align: right; }
      .bigdiff .ending { margin-left: 1em; font-style: italic; }
      .bigdiff del, .bigdiff ins { text-decoration: none; }
      .bigdiff .changed .left, .bigdiff .removed .left { background: #f002; }
      .bigdiff .changed .right, .bigdiff .added .right { background: #0b02; }
      .bigdiff .changed del { background: #f004; }
      .bigdiff .changed ins { background: #0b05; }
      .bigdiff .moved-from .left, .bigdiff .moved-to .right { background: #06f2; }
      """;

  private final Tags tags = Tags.html();
  private final StringBuilder html = new StringBuilder("<table class=\"bigdiff\">\n");
  private final boolean showsHunks;

  public HtmlTable(boolean showsHunks) {
    this.showsHunks = showsHunks;
  }

  public void startHunk(Hunk hunk) {
    if (showsHunks) {
      html.append("<tr class=\"hunk\"><td colspan=\"4\">" + hunk.header() + "</td></tr>\n");
    }
  }

  public void add(Row row) {
    String kind = row.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
    html.append("<tr class=\"").append(kind).append("\">");
    addSide("left", row.left(), tags.left(row), row.endingChanged());
    addSide("right", row.right(), tags.right(row), row.endingChanged());
    html.append("</tr>\n");
  }

  private void addSide(String side, Row.@Nullable Line line, String text, boolean namesEnding) {
    html.append("<td class=\"number\">").append(line == null ? "" : line.index() + 1);
    html.append("</td><td class=\"").append(side).append("\">").append(text);
    if (line != null && namesEnding) {
      html.append("<span class=\"ending\">").append(line.ending().label()).append("</span>");
    }
    html.append("</td>");
  }

  public String finish() {
    return html.append("</table>\n").toString();
  }
}
