package dev.bigdiff.formats.internal.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bigdiff.formats.internal.input.Part;
import dev.bigdiff.formats.internal.input.Window;
import java.util.List;

/** Short lines at the end of a part, such as a total or a count of rows. */
final class Footer {
  private static final int MOST_BYTES = 4096;
  private static final int MOST_LINES = 20;

  private Footer() {}

  /** The lines from a record that does not fit to the part's end, or 0 if a row is among them. */
  static int linesFrom(Part part, long offset, Dialect dialect) {
    try (Window window = new Window()) {
      window.load(part, offset, MOST_BYTES);
      List<String> lines =
          new String(window.data(), 0, window.end() - 1, ISO_8859_1).lines().toList();
      boolean allShort = lines.stream()
          .skip(1)
          .allMatch(line ->
              line.chars().filter(c -> c == dialect.delimiter()).count() + 1 < dialect.width());
      return window.reachesEnd() && lines.size() <= MOST_LINES && allShort ? lines.size() : 0;
    }
  }
}
