package dev.bigdiff.core.internal.rows;

import dev.bigdiff.base.Progress;
import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.plan.DateOrders;
import dev.bigdiff.core.internal.spill.Sorter;
import dev.bigdiff.core.internal.spill.Workspace;
import dev.bigdiff.core.spi.Table;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What every stage of one comparison shares.
 *
 * @param narrowed whether the tables are only what a {@code Narrowing} left of the sources
 * @param hashed null unless a snapshot is read or made
 */
record Job(
    Table left,
    Table right,
    boolean narrowed,
    Plan plan,
    Workspace workspace,
    Progress progress,
    Ledger ledger,
    DateOrders dateOrders,
    @Nullable HashedRows hashed) {
  Table table(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Runs {@code task} on every worker, with the worker's number. */
  void inParallel(IntConsumer task) {
    Workers.run(workspace.sizing().threads(), task);
  }

  /** A sorter whose keys are the locators of one side. */
  Sorter inOrderOf(Side side) {
    return new Sorter(workspace, table(side)::fraction);
  }
}
