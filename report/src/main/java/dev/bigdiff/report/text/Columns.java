package dev.bigdiff.report.text;

import dev.bigdiff.report.Terminal;
import dev.bigdiff.report.Terminal.Style;
import dev.bigdiff.report.TerminalText;
import dev.bigdiff.text.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets rows in two numbered columns. Long lines wrap, since a cut could hide the change. */
final class Columns {
  private static final int TAB_STOP = 4;
  private static final int NARROWEST = 8;
  private static final Cell EMPTY = new Cell("", 0);

  private final Terminal terminal;
  private final boolean brackets;
  private final int digits;
  private final int width;

  /** A line's part on one line of the terminal, and the columns that it takes. */
  private record Cell(String painted, int columns) {}

  Columns(Terminal terminal, int lastLine, boolean brackets) {
    this.terminal = terminal;
    this.brackets = brackets;
    digits = Integer.toString(lastLine).length();
    width = Math.max(NARROWEST, (terminal.columns() - " | ".length()) / 2 - digits - 1);
  }

  static String gutter(Row.Kind kind) {
    return switch (kind) {
      case EQUAL -> " ";
      case CHANGED -> "|";
      case REMOVED -> "<";
      case ADDED -> ">";
      case MOVED_FROM -> "«";
      case MOVED_TO -> "»";
    };
  }

  void add(Row row, StringBuilder to) {
    List<Cell> left = cells(row, row.left(), true);
    List<Cell> right = cells(row, row.right(), false);
    for (int part = 0; part < Math.max(left.size(), right.size()); part++) {
      Cell leftCell = part < left.size() ? left.get(part) : EMPTY;
      to.append(number(part == 0 ? row.left() : null)).append(leftCell.painted());
      to.append(" ".repeat(width - leftCell.columns() + 1)).append(gutter(row.kind()));
      if (part < right.size()) {
        to.append(' ')
            .append(number(part == 0 ? row.right() : null))
            .append(right.get(part).painted());
      }
      to.append('\n');
    }
  }

  private String number(Row.@Nullable Line line) {
    String number = line == null ? "" : Integer.toString(line.index() + 1);
    return " ".repeat(digits - number.length()) + terminal.paint(Style.DIM, number) + " ";
  }

  private List<Cell> cells(Row row, Row.@Nullable Line line, boolean left) {
    if (line == null) {
      return List.of();
    }
    Style style = row.kind() == Row.Kind.CHANGED ? null : Piece.styleOf(row.kind(), left);
    List<Piece> pieces = Piece.of(line.spans(), row.kind(), style, brackets);
    if (row.endingChanged()) {
      pieces.add(Piece.remark(line.ending().label()));
    }
    return wrap(pieces);
  }

  private List<Cell> wrap(List<Piece> pieces) {
    List<Cell> cells = new ArrayList<>();
    StringBuilder painted = new StringBuilder();
    int used = 0;
    for (Piece piece : pieces) {
      if (piece.text().length() <= width - used && isPlain(piece.text())) {
        painted.append(piece.paintedFor(terminal));
        used += piece.text().length();
        continue;
      }
      StringBuilder run = new StringBuilder();
      for (int at = 0; at < piece.text().length(); ) {
        int character = piece.text().codePointAt(at);
        at += Character.charCount(character);
        if (used + TerminalText.width(character) > width) {
          cells.add(new Cell(
              painted + new Piece(piece.style(), run.toString()).paintedFor(terminal), used));
          painted.setLength(0);
          run.setLength(0);
          used = 0;
        }
        used += append(character, used, run);
      }
      painted.append(new Piece(piece.style(), run.toString()).paintedFor(terminal));
    }
    cells.add(new Cell(painted.toString(), used));
    return cells;
  }

  /** Whether each character takes one column. */
  private static boolean isPlain(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) == '\t' || text.charAt(at) > '~') {
        return false;
      }
    }
    return true;
  }

  /** Returns the columns taken. */
  private int append(int character, int used, StringBuilder run) {
    if (character != '\t') {
      run.appendCodePoint(character);
      return TerminalText.width(character);
    }
    int spaces = Math.min(width - used, TAB_STOP - used % TAB_STOP);
    run.append(" ".repeat(spaces));
    return spaces;
  }
}
