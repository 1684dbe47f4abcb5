package dev.bigdiff.core.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.base.Opening;
import dev.bigdiff.base.Progress;
import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.Spelling;
import dev.bigdiff.core.Summary;
import dev.bigdiff.core.internal.plan.DateOrders;
import dev.bigdiff.core.internal.plan.Drift;
import dev.bigdiff.core.internal.plan.Planner;
import dev.bigdiff.core.internal.plan.Rules;
import dev.bigdiff.core.internal.snapshot.SnapshotTable;
import dev.bigdiff.core.internal.source.LocatedSource;
import dev.bigdiff.core.internal.source.PathSource;
import dev.bigdiff.core.internal.spill.Sizing;
import dev.bigdiff.core.internal.spill.Workspace;
import dev.bigdiff.core.spi.ChangeSink;
import dev.bigdiff.core.spi.Planned;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.Table;
import dev.bigdiff.core.spi.WrongGuess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens two sources and compares them, and does so again if the first rows misled: about a table's
 * columns or encoding, or about the order of dates. Nothing has been reported by then.
 */
public final class Attempts {
  private final RowSource left;
  private final RowSource right;
  private final Rules rules;
  private final Limits limits;
  private final Progress progress;
  private final DateOrders dateOrders = new DateOrders();
  private boolean guessedWrong;
  private @Nullable Planner planner;

  public Attempts(RowSource left, RowSource right, Rules rules, Limits limits, Progress progress) {
    this.left = left instanceof PathSource file ? file.located() : left;
    this.right = right instanceof PathSource file ? file.located() : right;
    this.rules = rules;
    this.limits = limits;
    this.progress = progress;
  }

  public Summary run(List<ChangeSink> sinks) {
    ReadLimits readLimits = ReadLimits.of(limits);
    while (true) {
      try (Opening<Table> opening = new Opening<>(
              right instanceof LocatedSource source && !isSnapshot(left) ? source.location() : "",
              () -> right.open(readLimits),
              Table::close);
          Table leftTable = leftToOpen(readLimits).open(readLimits);
          Table rightTable = leftTable instanceof SnapshotTable
              ? readLike(leftTable, right).open(readLimits)
              : opening.take()) {
        boolean canReopen = leftTable.canReopen() && rightTable.canReopen();
        boolean surveyed = guessedWrong || !canReopen;
        try {
          if (surveyed) {
            survey(List.of(leftTable, rightTable));
          }
          leftTable.meet(rightTable);
          rightTable.meet(leftTable);
          if (leftTable instanceof SnapshotTable != rightTable instanceof SnapshotTable) {
            Drift.shareColumns(leftTable, rightTable, rules);
          }
          return compare(leftTable, rightTable, comparison -> comparison.run(valueRules(), sinks));
        } catch (WrongGuess e) {
          giveUpIf(surveyed, e);
          guessedWrong = true;
        } catch (DateOrders.Settled e) {
          giveUpIf(!canReopen, e);
        }
      }
    }
  }

  /** Left, reading NULL as the source of a snapshot in right did. */
  private RowSource leftToOpen(ReadLimits readLimits) {
    if (!isSnapshot(right)) {
      return left;
    }
    try (Table snapshot = right.open(readLimits)) {
      return readLike(snapshot, left);
    }
  }

  private static boolean isSnapshot(RowSource source) {
    return source instanceof LocatedSource located && located.isSnapshot();
  }

  private static RowSource readLike(Table other, RowSource source) {
    return other instanceof SnapshotTable snapshot && source instanceof LocatedSource located
        ? located.orWithNullWords(snapshot.description().origin().nullWords())
        : source;
  }

  private void survey(List<Table> tables) {
    int threads = Math.min(tables.size(), limits.threads());
    Workers.run(threads, worker -> {
      for (int i = worker; i < tables.size(); i += threads) {
        tables.get(i).survey();
      }
    });
  }

  /** Opens the sources, and gives {@code use} their plan in place of comparing them. */
  public <T> T plan(Function<Planned, T> use) {
    try (Table leftTable = open(Side.LEFT);
        Table rightTable = open(Side.RIGHT)) {
      if (leftTable instanceof SnapshotTable || rightTable instanceof SnapshotTable) {
        throw new BigDiffException(
            "a snapshot is no table on a server; compare it with bigdiff rows");
      }
      Planner made = new Planner(leftTable, rightTable, rules, valueRules(), dateOrders);
      Plan plan = made.plan();
      if (!made.comparators().isEmpty()) {
        throw new BigDiffException(
            "a comparator works only where bigdiff itself compares the rows");
      }
      return use.apply(
          new Planned(leftTable, rightTable, plan, made.distinctColumns(), rules.quick));
    }
  }

  Table open(Side side) {
    return (side == Side.LEFT ? left : right).open(ReadLimits.of(limits));
  }

  /** After {@link #run}: compares some rows of the same sources by the same plan. */
  Summary compareAgain(Table leftRows, Table rightRows, long equalRows, List<ChangeSink> sinks) {
    Planner earlier = requireNonNull(planner);
    return compare(
        leftRows, rightRows, again -> again.run(earlier, earlier.plan(), equalRows, sinks));
  }

  private Summary compare(Table leftTable, Table rightTable, Function<RowComparison, Summary> how) {
    Sizing sizing = Sizing.of(limits, RowComparison.expectedBytes(leftTable, rightTable));
    try (Workspace workspace = new Workspace(sizing, limits.temp());
        SnapshotRun snapshots = snapshotRun(leftTable, rightTable)) {
      Rules all = snapshots == null ? rules : snapshots.adopt(valueRules(), dateOrders);
      RowComparison comparison =
          new RowComparison(leftTable, rightTable, all, workspace, progress, dateOrders, snapshots);
      Summary summary = how.apply(comparison);
      planner = comparison.usedPlanner();
      return summary;
    }
  }

  private @Nullable SnapshotRun snapshotRun(Table leftTable, Table rightTable) {
    if (rules.snapshotFile == null
        && !(leftTable instanceof SnapshotTable || rightTable instanceof SnapshotTable)) {
      return null;
    }
    List<String> nullWords = readLike(leftTable, right) instanceof LocatedSource source
        ? source.readNullWords()
        : List.of();
    return new SnapshotRun(leftTable, rightTable, rules, nullWords);
  }

  /** The caller's rules, and the null words of a source whose format does not read them itself. */
  private List<Rules.ForValues> valueRules() {
    List<Rules.ForValues> all = new ArrayList<>(rules.forValues);
    for (Side side : Side.values()) {
      if ((side == Side.LEFT ? left : right) instanceof LocatedSource source) {
        for (String word : source.unreadNullWords()) {
          all.add(new Rules.ForValues(
              "--null", null, values -> values.spell(side, Spelling.nullAs(word))));
        }
      }
    }
    return all;
  }

  private static void giveUpIf(boolean hopeless, RuntimeException reason) {
    if (hopeless) {
      throw new BigDiffException(String.valueOf(reason.getMessage()), reason);
    }
  }
}
