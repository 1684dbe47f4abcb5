package dev.bigdiff.text.internal.merge;

import dev.bigdiff.text.Delta;
import dev.bigdiff.text.Merge;
import dev.bigdiff.text.internal.lines.Cursor;
import dev.bigdiff.text.internal.lines.LineRule;
import java.util.ArrayList;
import java.util.List;

/**
 * Lays two diffs of one base over each other. Changes that overlap or touch form one block. The
 * result is our text, except at the blocks listed here.
 */
public final class MergePlan {
  /** Lines that only they changed, or that both changed in different ways. */
  public record Block(Merge.Conflict lines, boolean conflicts) {}

  private MergePlan() {}

  public static List<Block> of(
      List<Delta> ourDeltas, List<Delta> theirDeltas, Cursor ours, Cursor theirs, LineRule rule) {
    List<Block> blocks = new ArrayList<>();
    Side our = new Side(ourDeltas);
    Side their = new Side(theirDeltas);
    while (Math.min(our.nextStart(), their.nextStart()) != Side.NONE) {
      int start = Math.min(our.nextStart(), their.nextStart());
      int oursStart = start + our.shift;
      int theirsStart = start + their.shift;
      int oursTaken = our.taken;
      int theirsTaken = their.taken;
      int end = start;
      while (Math.min(our.nextStart(), their.nextStart()) <= end) {
        end = Math.max(end, (our.nextStart() <= end ? our : their).take());
      }
      Merge.Conflict lines = new Merge.Conflict(
          start, end, oursStart, end + our.shift, theirsStart, end + their.shift);
      boolean both = our.taken > oursTaken;
      if (their.taken > theirsTaken && !(both && agree(lines, ours, theirs, rule))) {
        blocks.add(new Block(lines, both));
      }
    }
    return blocks;
  }

  private static boolean agree(Merge.Conflict lines, Cursor ours, Cursor theirs, LineRule rule) {
    Merge.Conflict rest = narrowed(lines, ours, theirs, rule);
    return rest.oursStart() == rest.oursEnd() && rest.theirsStart() == rest.theirsEnd();
  }

  /** A conflict without the lines that both sides start and end it with. */
  static Merge.Conflict narrowed(Merge.Conflict lines, Cursor ours, Cursor theirs, LineRule rule) {
    int oursStart = lines.oursStart();
    int oursEnd = lines.oursEnd();
    int theirsStart = lines.theirsStart();
    int theirsEnd = lines.theirsEnd();
    while (oursStart < oursEnd
        && theirsStart < theirsEnd
        && rule.equal(ours.at(oursStart), theirs.at(theirsStart))) {
      oursStart++;
      theirsStart++;
    }
    while (oursStart < oursEnd
        && theirsStart < theirsEnd
        && rule.equal(ours.at(oursEnd - 1), theirs.at(theirsEnd - 1))) {
      oursEnd--;
      theirsEnd--;
    }
    return new Merge.Conflict(
        lines.baseStart(), lines.baseEnd(), oursStart, oursEnd, theirsStart, theirsEnd);
  }

  private static final class Side {
    static final int NONE = Integer.MAX_VALUE;

    final List<Delta> deltas;
    int taken;

    /** From a base line after the deltas taken, to the same line of this side. */
    int shift;

    Side(List<Delta> deltas) {
      this.deltas = deltas;
    }

    int nextStart() {
      return taken < deltas.size() ? deltas.get(taken).leftStart() : NONE;
    }

    /** Returns where the delta ends in the base. */
    int take() {
      Delta delta = deltas.get(taken++);
      shift = delta.rightEnd() - delta.leftEnd();
      return delta.leftEnd();
    }
  }
}
