package dev.bigdiff.bench.text;

import dev.bigdiff.bench.data.Dice;
import dev.bigdiff.bench.data.Permutation;
import dev.bigdiff.bench.data.TextBuffer;
import dev.bigdiff.bench.data.Words;

/** Lines of about 100 bytes, a piece each. 1.1% of them are changed, dropped, or get a new one above. */
final class LogScript implements Script {
  private static final int EDITS_IN_THOUSAND = 11;
  private static final int FEW = 50;

  enum Shape {
    DISTINCT,
    /** Only fifty different lines, so none can anchor a diff. */
    REPETITIVE,
    /** The edited text also has its lines in another order. */
    SHUFFLED,
    /** Every line is changed. */
    REWRITTEN
  }

  private final Shape shape;
  private final long lines;
  private final Permutation order;

  LogScript(Shape shape, double lines) {
    this.shape = shape;
    this.lines = Math.max(1000, Math.round(lines));
    order = new Permutation(this.lines, 1);
  }

  @Override
  public long pieces() {
    return lines;
  }

  @Override
  public void write(long piece, boolean edited, TextBuffer out) {
    long number = edited && shape == Shape.SHUFFLED ? order.at(piece) : piece;
    int edit = Dice.below(Dice.roll(1, number), 1000);
    if (edited && shape == Shape.REWRITTEN) {
      line(number, out.add('#'));
    } else if (!edited || edit >= EDITS_IN_THOUSAND) {
      line(number, out);
    } else if (edit < 5) {
      line(lines + number, out);
    } else if (edit < 8) {
      line(lines + number, out);
      line(number, out);
    }
  }

  private void line(long number, TextBuffer out) {
    long id = shape == Shape.REPETITIVE ? Dice.below(Dice.roll(2, number), FEW) : number;
    out.digits(id, 10);
    for (int field = 0; field < 3; field++) {
      out.add(' ').add(Words.LAST_NAMES.pick(Dice.roll(3 + field, id)));
      out.add('=').add(Words.CITIES.pick(Dice.roll(6 + field, id)));
      out.add('/').hex(Dice.roll(9 + field, id), 8);
    }
    out.add(' ').hex(Dice.roll(12, id), 4).add('\n');
  }
}
