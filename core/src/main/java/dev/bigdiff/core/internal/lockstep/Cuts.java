package dev.bigdiff.core.internal.lockstep;

import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.Seekable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts two sides at the same keys, by probing them. Cuts are only guesses: {@link Stretch} finds out
 * whether rows start there, and a cut at unlike keys just leaves some equal rows unpaired.
 */
final class Cuts {
  /** A locator on each side. */
  record Cut(long left, long right) {}

  private record Landmark(Fields key, long locator) {}

  private Cuts() {}

  /** From both starts to both ends, about {@code count} from each side. Empty if keys do not ascend. */
  static List<Cut> find(
      KeyOrder order,
      int count,
      Seekable.Span leftSpan,
      Seekable.Cursor left,
      Seekable.Span rightSpan,
      Seekable.Cursor right) {
    List<Landmark> inLeft = survey(order, leftSpan, left, count, 0.25);
    List<Landmark> inRight =
        inLeft.isEmpty() ? inLeft : survey(order, rightSpan, right, count, 0.75);
    if (inRight.isEmpty()) {
      return List.of();
    }
    // Both sides give cuts, since each may have long runs of keys that the other lacks.
    long[] leftCuts = new long[inLeft.size() + inRight.size()];
    long[] rightCuts = new long[leftCuts.length];
    int found = 0;
    for (Landmark mark : inLeft) {
      leftCuts[found] = mark.locator();
      rightCuts[found++] = search(order, rightSpan, right, mark.key());
    }
    for (Landmark mark : inRight) {
      rightCuts[found] = mark.locator();
      leftCuts[found++] = search(order, leftSpan, left, mark.key());
    }
    Arrays.sort(leftCuts);
    Arrays.sort(rightCuts);
    List<Cut> cuts = new ArrayList<>();
    cuts.add(new Cut(leftSpan.start(), rightSpan.start()));
    for (int i = 0; i < found; i++) {
      cuts.add(new Cut(leftCuts[i], rightCuts[i]));
    }
    cuts.add(new Cut(Seekable.END, Seekable.END));
    return cuts;
  }

  /** Rows at even distances, from which the order learns; none if it cannot. */
  private static List<Landmark> survey(
      KeyOrder order, Seekable.Span span, Seekable.Cursor cursor, int count, double phase) {
    List<Landmark> marks = new ArrayList<>();
    Fields previous = null;
    for (int i = 0; i < count; i++) {
      RowBatch rows =
          cursor.probe(span.start() + (long) ((span.end() - span.start()) * (i + phase) / count));
      for (int row = 0; row < rows.size(); row++) {
        if (previous != null && !order.learn(previous, rows.row(row))) {
          return List.of();
        }
        previous = order.keep(rows.row(row));
        if (row == 0) {
          marks.add(new Landmark(previous, rows.locator(row)));
        }
      }
    }
    return marks;
  }

  /** About the first row whose key is not below {@code key}. */
  private static long search(
      KeyOrder order, Seekable.Span span, Seekable.Cursor cursor, Fields key) {
    long found = Seekable.END;
    long low = span.start();
    long high = span.end();
    while (low < high) {
      long middle = (low + high) >>> 1;
      RowBatch rows = cursor.probe(middle);
      int last = rows.size() - 1;
      if (last >= 0 && order.compare(rows.row(last), key) < 0) {
        low = middle + 1;
        continue;
      }
      for (int row = last; row >= 0; row--) {
        if (order.compare(rows.row(row), key) < 0) {
          return found;
        }
        found = rows.locator(row);
      }
      high = middle;
    }
    return found;
  }
}
