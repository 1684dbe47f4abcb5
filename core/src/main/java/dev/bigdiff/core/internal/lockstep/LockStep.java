package dev.bigdiff.core.internal.lockstep;

import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.Seekable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Reads two sides whose keys ascend side by side, and cancels the rows that are stored alike. They
 * need no fingerprints, since their order proves that no key is repeated. Workers take turns at the
 * stretches between {@link Cuts}, and all give up as soon as one finds a row out of order.
 */
public final class LockStep {
  /** What one thread does with one side's rows. */
  public interface Intake {
    /** Sees each batch whole, and how much of the side's span it adds to what is done. */
    void look(RowBatch batch, long advance);

    /** Takes what did not cancel of the batch. */
    void take(RowBatch batch);

    void finish();
  }

  /** The rows of each side, and how many of each cancelled. */
  public record Outcome(long leftRows, long rightRows, long cancelled) {}

  /** The batches in a stretch, at least: it reads part of one in vain. */
  private static final int STRETCH_BATCHES = 16;

  private static final int CUTS_PER_THREAD = 6;

  private final Seekable left;
  private final Seekable right;
  private final int wantedFields;
  private final KeyOrder order;
  private final AtomicInteger claimed = new AtomicInteger();
  private volatile boolean abandoned;
  private Outcome total = new Outcome(0, 0, 0);

  /** The sides have one stored form, and their keys are equal only where {@code keyColumns} have the same text. */
  public LockStep(Seekable left, Seekable right, int[] keyColumns, int wantedFields) {
    this.left = left;
    this.right = right;
    this.wantedFields = wantedFields;
    order = new KeyOrder(keyColumns);
  }

  /** Empty if the sides must be scanned after all; what the intakes took is then to be dropped. */
  public Optional<Outcome> run(int threads, Function<Side, Intake> intakes) {
    List<Cuts.Cut> cuts = cut(threads);
    if (cuts.isEmpty()) {
      return Optional.empty();
    }
    Workers.run(threads, worker -> work(cuts, intakes.apply(Side.LEFT), intakes.apply(Side.RIGHT)));
    return abandoned ? Optional.empty() : Optional.of(total);
  }

  private List<Cuts.Cut> cut(int threads) {
    Optional<Seekable.Span> leftSpan = left.span();
    Optional<Seekable.Span> rightSpan = right.span();
    long leftStretches = stretches(leftSpan);
    long rightStretches = stretches(rightSpan);
    if (Math.min(leftStretches, rightStretches) == 0) {
      return List.of();
    }
    int count =
        (int) Math.min(Math.max(leftStretches, rightStretches), (long) CUTS_PER_THREAD * threads);
    try (Seekable.Cursor leftCursor = left.cursor(wantedFields);
        Seekable.Cursor rightCursor = right.cursor(wantedFields)) {
      return Cuts.find(
          order, count, leftSpan.orElseThrow(), leftCursor, rightSpan.orElseThrow(), rightCursor);
    }
  }

  /** How many cuts a side has room for, with as many again from the other. */
  private static long stretches(Optional<Seekable.Span> span) {
    return span.isEmpty()
        ? 0
        : (span.get().end() - span.get().start()) / span.get().batch() / (2 * STRETCH_BATCHES);
  }

  private void work(List<Cuts.Cut> cuts, Intake leftIntake, Intake rightIntake) {
    int stretches = cuts.size() - 1;
    long cancelled = 0;
    try (Stretch a = new Stretch(left.cursor(wantedFields), order, leftIntake);
        Stretch b = new Stretch(right.cursor(wantedFields), order, rightIntake)) {
      for (int turn = claimed.getAndIncrement();
          turn < stretches && !abandoned;
          turn = claimed.getAndIncrement()) {
        // The last comes first, since rows that were added out of order tend to lie there.
        int stretch = (turn + stretches - 1) % stretches;
        a.start(cuts.get(stretch).left(), cuts.get(stretch + 1).left());
        b.start(cuts.get(stretch).right(), cuts.get(stretch + 1).right());
        cancelled += merge(a, b);
      }
      count(a.rowsRead(), b.rowsRead(), cancelled);
    }
    leftIntake.finish();
    rightIntake.finish();
  }

  private long merge(Stretch a, Stretch b) {
    long cancelled = 0;
    while (!abandoned) {
      Workers.checkRunning();
      boolean aHasRows = a.fill();
      boolean bHasRows = b.fill();
      if (a.hasFailed() || b.hasFailed()) {
        abandoned = true;
      } else if (aHasRows && bHasRows) {
        cancelled += mergeBatches(a, b);
      } else if (aHasRows || bHasRows) {
        (aHasRows ? a : b).keepBatch();
      } else {
        break;
      }
    }
    return cancelled;
  }

  /** Goes on until either batch is used up. */
  private int mergeBatches(Stretch a, Stretch b) {
    int cancelled = 0;
    while (a.row < a.count && b.row < b.count) {
      int alike =
          a.batch.storedAlike(a.row, b.batch, b.row, Math.min(a.count - a.row, b.count - b.row));
      if (alike > 0) {
        a.row += alike;
        b.row += alike;
        cancelled += alike;
        continue;
      }
      int ahead = order.compare(a.batch.row(a.row), b.batch.row(b.row));
      if (ahead <= 0) {
        a.keep();
      }
      if (ahead >= 0) {
        b.keep();
      }
    }
    return cancelled;
  }

  private synchronized void count(long leftRows, long rightRows, long cancelled) {
    total = new Outcome(
        total.leftRows() + leftRows, total.rightRows() + rightRows, total.cancelled() + cancelled);
  }
}
