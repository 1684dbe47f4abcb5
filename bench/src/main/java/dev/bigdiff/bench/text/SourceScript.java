package dev.bigdiff.bench.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bigdiff.bench.data.Dice;
import dev.bigdiff.bench.data.TextBuffer;
import dev.bigdiff.bench.data.Words;
import java.util.List;

/**
 * Text shaped like C, a function a piece: nested blocks, and many lines that recur, such as braces
 * and blank ones. One function in five is edited: added, dropped, or changed here and there.
 */
record SourceScript(long pieces) implements Script {
  private static final Words NOUNS = new Words(
      "buffer entry index commit tree path name size flags result option state cache object list ref");
  private static final List<String> COMMON =
      List.of("", "", "return 0;", "return -1;", "break;", "continue;", "goto out;", "int i;");
  private static final int DEEPEST = 4;

  @Override
  public void write(long piece, boolean edited, TextBuffer out) {
    int fate = Dice.below(Dice.roll(1, piece), 100);
    if (fate == (edited ? 0 : 1)) {
      return;
    }
    long seed = Dice.roll(2, piece);
    name(ascii(out, "static int "), seed);
    name(ascii(out, "(struct "), Dice.roll(seed, -1));
    ascii(out, " *self)\n{\n");
    int statements = 3 + Dice.below(seed, 40);
    int depth = 1;
    for (int i = 0; i < statements; i++) {
      long bits = Dice.roll(seed, i);
      boolean changed = edited && fate < 20 && Dice.below(Dice.roll(~seed, i / 2), 5) == 0;
      depth = statement(changed ? Dice.roll(bits, 9) : bits, depth, out);
    }
    while (depth > 0) {
      ascii(indent(out, --depth), "}\n");
    }
    out.add('\n');
  }

  /** Returns the depth after the statement. */
  private static int statement(long bits, int depth, TextBuffer out) {
    int kind = Dice.below(bits, 10);
    if (kind < 2) {
      String line = COMMON.get(Dice.below(Dice.roll(bits, 0), COMMON.size()));
      ascii(indent(out, line.isEmpty() ? 0 : depth), line).add('\n');
    } else if (kind < 4 && depth > 1) {
      ascii(indent(out, depth - 1), "}\n");
      return depth - 1;
    } else if (kind == 4 && depth < DEEPEST) {
      ascii(name(ascii(indent(out, depth), "if (!"), Dice.roll(bits, 1)), ") {\n");
      return depth + 1;
    } else {
      ascii(name(indent(out, depth), Dice.roll(bits, 1)), " = ");
      ascii(name(out, Dice.roll(bits, 2)), "(self, ");
      ascii(name(out, Dice.roll(bits, 3)), ");\n");
    }
    return depth;
  }

  private static TextBuffer name(TextBuffer out, long bits) {
    return out.add(NOUNS.pick(bits)).add('_').add(NOUNS.pick(bits << 16));
  }

  private static TextBuffer indent(TextBuffer out, int depth) {
    return ascii(out, "\t".repeat(depth));
  }

  private static TextBuffer ascii(TextBuffer out, String text) {
    return out.add(text.getBytes(UTF_8));
  }
}
