package dev.bigdiff.text.internal;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.text.Delta;
import dev.bigdiff.text.Hunk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Groups deltas whose context lines would touch. */
public final class Hunks {
  private Hunks() {}

  public static int checkedContext(int lines) {
    if (lines < 0) {
      throw new BigDiffException("the lines of context must be 0 or more, not " + lines);
    }
    return lines;
  }

  /** A group in which no delta {@code counts} is left out. */
  public static List<Hunk> group(
      List<Delta> deltas, Predicate<Delta> counts, int leftCount, int context) {
    List<Hunk> hunks = new ArrayList<>();
    int groupStart = 0;
    boolean wanted = false;
    for (int i = 0; i < deltas.size(); i++) {
      Delta last = deltas.get(i);
      wanted = wanted || counts.test(last);
      if (i + 1 < deltas.size() && deltas.get(i + 1).leftStart() - last.leftEnd() <= 2L * context) {
        continue;
      }
      if (wanted) {
        Delta first = deltas.get(groupStart);
        int above = Math.min(context, first.leftStart());
        int below = Math.min(context, leftCount - last.leftEnd());
        hunks.add(new Hunk(
            first.leftStart() - above,
            last.leftEnd() + below,
            first.rightStart() - above,
            last.rightEnd() + below,
            deltas.subList(groupStart, i + 1)));
      }
      groupStart = i + 1;
      wanted = false;
    }
    return hunks;
  }
}
