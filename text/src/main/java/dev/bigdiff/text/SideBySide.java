package dev.bigdiff.text;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.text.internal.Hunks;
import dev.bigdiff.text.internal.lines.Encoding;
import dev.bigdiff.text.internal.rows.HtmlTable;
import dev.bigdiff.text.internal.rows.RowMaker;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A diff as rows for people: similar lines paired, changed words marked, moved blocks named. */
public final class SideBySide {
  private final TextDiff diff;
  private final int context;
  private final Marks marks;
  private final Charset charset;

  SideBySide(TextDiff diff) {
    this(diff, TextDiff.WHOLE_FILE, Marks.WORDS, StandardCharsets.UTF_8);
  }

  private SideBySide(TextDiff diff, int context, Marks marks, Charset charset) {
    this.diff = diff;
    this.context = context;
    this.marks = marks;
    this.charset = charset;
  }

  /** Shows only this many unchanged lines around each change. */
  public SideBySide withContext(int lines) {
    return new SideBySide(diff, Hunks.checkedContext(lines), marks, charset);
  }

  public SideBySide withMarks(Marks newMarks) {
    return new SideBySide(diff, context, newMarks, charset);
  }

  /** Reads texts that are not UTF-16 in this encoding, in place of UTF-8. */
  public SideBySide withCharset(Charset newCharset) {
    if (!new String(new byte[] {'\n'}, newCharset).equals("\n")) {
      throw new BigDiffException(newCharset + " does not end a line with the byte of LF;"
          + " UTF-16 is recognised by its byte order mark, and other such text must be converted");
    }
    return new SideBySide(diff, context, marks, newCharset);
  }

  /** Every row, in memory. {@link #forEach} holds one at a time. */
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    forEach(hunk -> {}, rows::add);
    return rows;
  }

  /** Visits each hunk, and after it each of its rows. */
  public void forEach(Consumer<Hunk> hunks, Consumer<Row> rows) {
    RowMaker maker = new RowMaker(
        new RowMaker.Source(diff.leftLines().cursor(), charsetOf(diff.left())),
        new RowMaker.Source(diff.rightLines().cursor(), charsetOf(diff.right())),
        diff.moves(),
        diff.differ.ignored,
        marks,
        diff.differ.limits.memory());
    List<Hunk> shown = context == TextDiff.WHOLE_FILE
        ? List.of(new Hunk(0, diff.left().lineCount(), 0, diff.right().lineCount(), diff.allDeltas))
        : diff.hunks(context);
    for (Hunk hunk : shown) {
      hunks.accept(hunk);
      maker.make(hunk, rows);
    }
  }

  private Charset charsetOf(Text text) {
    return text.document.encoding() == Encoding.BYTES ? charset : StandardCharsets.UTF_8;
  }

  /**
   * A {@code <table class="bigdiff">} for the caller's page, with all text escaped. It has no
   * script and no style of its own; {@link #css} is a start.
   */
  public String html() {
    HtmlTable table = new HtmlTable(context != TextDiff.WHOLE_FILE);
    forEach(table::startHunk, table::add);
    return table.finish();
  }

  /** A plain style for {@link #html}. */
  public static String css() {
    return HtmlTable.CSS;
  }
}
