package dev.bigdiff.text.internal.align;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.text.Algorithm;
import dev.bigdiff.text.Delta;
import dev.bigdiff.text.Ignore;
import dev.bigdiff.text.internal.Budget;
import dev.bigdiff.text.internal.lines.Cursor;
import dev.bigdiff.text.internal.lines.LineRule;
import dev.bigdiff.text.internal.lines.Lines;
import dev.bigdiff.text.internal.lines.Shares;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Compares two texts without holding them: cut off the common ends, turn lines into ids by their
 * hashes, align the ids, tidy the edits, and prove on the bytes that paired lines are equal. Should
 * two hashes have collided, the proof fails and all is done again with another seed.
 */
public final class LineAligner {
  private static final int LINES_IN_SHARE = 1 << 14;
  private static final int LONGEST_STRIDE = 1 << 12;

  /** Short calls get compiled sooner than one long loop does. */
  private static final int STEP = 128;

  /** Hashes do not collide this often, so the text must be changing under us. */
  private static final int MOST_ATTEMPTS = 3;

  private final Lines left;
  private final Lines right;
  private final Set<Ignore> ignored;
  private final int threads;
  private final Limits limits;
  private final Region middle;

  public LineAligner(Lines left, Lines right, Set<Ignore> ignored, Limits limits) {
    this.left = left;
    this.right = right;
    this.ignored = ignored;
    this.limits = limits;
    threads = Math.min(limits.threads(), Math.min(left.threads(), right.threads()));
    Cursor leftLines = left.cursor();
    Cursor rightLines = right.cursor();
    int shorter = Math.min(left.count(), right.count());
    int head =
        countCommon(shorter, (done, step) -> leftLines.sameLines(done, rightLines, done, step));
    int tail = countCommon(
        shorter - head,
        (done, step) -> leftLines.sameLines(
            left.count() - done - step, rightLines, right.count() - done - step, step));
    middle = new Region(head, left.count() - tail, head, right.count() - tail);
  }

  private interface Stride {
    boolean isCommon(int done, int step);
  }

  /** Takes ever longer strides, then shorter ones, so that many lines are compared in one call. */
  private static int countCommon(int most, Stride stride) {
    int done = 0;
    boolean growing = true;
    for (int step = 16; step > 0 && done < most; ) {
      int taken = Math.min(step, most - done);
      boolean common = stride.isCommon(done, taken);
      done += common ? taken : 0;
      growing &= common;
      step = growing ? Math.min(LONGEST_STRIDE, 2 * step) : common ? step : taken / 2;
    }
    return done;
  }

  public static Hasher64 freshHasher() {
    return Hashing.rapidhashV3(ThreadLocalRandom.current().nextLong());
  }

  public List<Delta> align(Algorithm algorithm) {
    return align(algorithm, LineAligner::freshHasher);
  }

  List<Delta> align(Algorithm algorithm, Supplier<Hasher64> hashers) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      Budget budget = new Budget(limits.memory());
      budget.take(left.memory() + right.memory());
      List<Delta> deltas = findChanges(algorithm, hashers.get(), budget).toDeltas(budget);
      if (middle.isSettled() || pairedLinesAreEqual(deltas)) {
        return deltas;
      }
    }
    throw new BigDiffException("a file kept changing while it was compared; compare a copy of it");
  }

  private Changes findChanges(Algorithm algorithm, Hasher64 hasher, Budget budget) {
    Changes changes = new Changes(middle);
    Ids ids = new Ids(new int[0], new int[0]);
    if (middle.isSettled()) {
      changes.mark(new Region(0, middle.leftLength(), 0, middle.rightLength()));
    } else {
      ids = identify(hasher, budget);
      Aligner.align(ids, algorithm, Myers.limitFor(middle.size()), changes, budget);
    }
    tidy(left, ids.left, changes.left, changes.right);
    tidy(right, ids.right, changes.right, changes.left);
    budget.giveBack(ids.left, ids.right);
    return changes;
  }

  private Ids identify(Hasher64 hasher, Budget budget) {
    long indexBytes = (long) HashIndex.BYTES_PER_HASH * middle.leftLength();
    budget.take(indexBytes + Integer.BYTES * middle.size());
    long[] hashes = new long[middle.leftLength()];
    Shares.deal(hashes.length, LINES_IN_SHARE, threads, () -> {
      LineHasher lines = new LineHasher(left, hasher);
      return (from, to) -> {
        for (int at = from; at < to; at += STEP) {
          lines.hash(at, Math.min(STEP, to - at), hashes, at);
        }
      };
    });
    Ids ids = new Ids(new int[middle.leftLength()], new int[middle.rightLength()]);
    HashIndex index = new HashIndex(hashes, ids.left);
    Shares.deal(ids.right.length, LINES_IN_SHARE, threads, () -> {
      LineHasher lines = new LineHasher(right, hasher);
      long[] batch = new long[Math.min(STEP, ids.right.length)];
      return (from, to) -> {
        int guess = 0;
        for (int at = from; at < to; at += STEP) {
          int count = Math.min(STEP, to - at);
          lines.hash(at, count, batch, 0);
          guess = lookUp(batch, count, guess, hashes, index, ids, at);
        }
      };
    });
    budget.giveBack(indexBytes);
    return ids;
  }

  /** Most lines follow the line that they followed on the left, which saves a cache miss. */
  private static int lookUp(
      long[] batch, int count, int firstGuess, long[] hashes, HashIndex index, Ids ids, int at) {
    int guess = firstGuess;
    for (int i = 0; i < count; i++) {
      if (guess < hashes.length && hashes[guess] == batch[i]) {
        ids.right[at + i] = ids.left[guess++];
      } else {
        ids.right[at + i] = index.find(batch[i]);
        guess = ids.right[at + i] + 1;
      }
    }
    return guess;
  }

  /** One thread's hashing of the middle of one side. */
  private final class LineHasher {
    private final Cursor cursor;
    private final Hasher64 hasher;
    private final LineRule rule = new LineRule(ignored);

    LineHasher(Lines lines, Hasher64 hasher) {
      this.cursor = lines.cursor();
      this.hasher = hasher;
    }

    void hash(int from, int count, long[] hashes, int at) {
      int first = middle.leftStart() + from;
      for (int i = 0; i < count; i++) {
        hashes[at + i] = rule.hash(hasher, cursor.at(first + i));
      }
    }
  }

  private void tidy(Lines lines, int[] ids, BitSet changed, BitSet otherSide) {
    int head = middle.leftStart();
    LineRule rule = new LineRule(ignored);
    Cursor cursor = lines.cursor();
    Cursor second = lines.cursor();
    Equality equality =
        (one, other) -> (Math.min(one, other) >= head && Math.max(one, other) < head + ids.length)
            ? ids[one - head] == ids[other - head]
            : rule.equal(cursor.at(one), second.at(other));
    Slider.tidy(
        changed, lines.count(), equality, new IndentTaste(cursor, lines.count()), otherSide);
  }

  private boolean pairedLinesAreEqual(List<Delta> deltas) {
    // Sliding may have paired lines anew beyond the middle, so the deltas widen what is proved.
    int first = deltas.isEmpty()
        ? middle.leftStart()
        : Math.min(middle.leftStart(), deltas.get(0).leftStart());
    int last = deltas.isEmpty()
        ? middle.leftEnd()
        : Math.max(middle.leftEnd(), deltas.get(deltas.size() - 1).leftEnd());
    AtomicBoolean equal = new AtomicBoolean(true);
    Shares.deal(last - first, LINES_IN_SHARE, threads, () -> {
      Proof proof = new Proof(left.cursor(), right.cursor(), new LineRule(ignored), deltas);
      return (from, to) -> {
        if (!proof.holds(first + from, first + to)) {
          equal.set(false);
        }
      };
    });
    return equal.get();
  }
}
