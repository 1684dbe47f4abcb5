package dev.bigdiff.text.internal.rows;

import dev.bigdiff.text.Marks;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.RandomAccess;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A line as words or characters, listed in the form in which they are compared. A character is what
 * a reader sees as one: a letter with its accents, or a whole emoji. In scripts written without
 * spaces, such as Chinese, each character is a word.
 */
final class Tokens extends AbstractList<String> implements RandomAccess {
  /** No character below this joins its neighbour. */
  private static final char FIRST_COMBINING = 0x300;

  private static final int FIRST_UNSPACED_SCRIPT = 0xE00;

  private enum Sort {
    WORD,
    SPACE,
    SINGLE
  }

  private static final Sort[] ASCII_SORTS =
      IntStream.range(0, 0x80).mapToObj(Tokens::sortOf).toArray(Sort[]::new);

  private static final class Graphemes {
    static final Pattern ONE = Pattern.compile("\\X");
  }

  private final String line;
  private final UnaryOperator<String> form;
  private int[] starts = new int[32];
  private int count;
  private @Nullable Matcher graphemes;

  Tokens(String line, Marks marks, UnaryOperator<String> form) {
    this.line = line;
    this.form = form;
    Sort previous = Sort.SINGLE;
    for (int at = 0; at < line.length(); at = characterEnd(at)) {
      char first = line.charAt(at);
      Sort sort = marks != Marks.WORDS
          ? Sort.SINGLE
          : first < ASCII_SORTS.length ? ASCII_SORTS[first] : sortOf(line.codePointAt(at));
      if (sort == Sort.SINGLE || sort != previous) {
        if (count + 1 == starts.length) {
          starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[count++] = at;
      }
      previous = sort;
    }
    starts[count] = line.length();
  }

  private int characterEnd(int at) {
    if (at + 1 == line.length()
        || (line.charAt(at) < FIRST_COMBINING && line.charAt(at + 1) < FIRST_COMBINING)) {
      return at + 1;
    }
    if (graphemes == null) {
      graphemes = Graphemes.ONE.matcher(line);
    }
    return graphemes.find(at) ? graphemes.end() : line.length();
  }

  private static Sort sortOf(int character) {
    if (character == '_' || Character.isLetterOrDigit(character)) {
      return character >= FIRST_UNSPACED_SCRIPT && isUnspaced(character) ? Sort.SINGLE : Sort.WORD;
    }
    return Character.isWhitespace(character) ? Sort.SPACE : Sort.SINGLE;
  }

  private static boolean isUnspaced(int letter) {
    return switch (Character.UnicodeScript.of(letter)) {
      case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR, TIBETAN, COMMON -> true;
      default -> false;
    };
  }

  /** The tokens in {@code [from, to)}, as written. */
  String text(int from, int to) {
    return line.substring(starts[from], starts[to]);
  }

  @Override
  public String get(int index) {
    return form.apply(text(index, index + 1));
  }

  @Override
  public int size() {
    return count;
  }
}
