package dev.bigdiff.sql.internal.repair;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Places every statement for a table whose rows refer to one another, by an {@link UpdateOrder}'s
 * entries. A row is there before another refers to it, and goes only after those that did.
 */
final class RowLinks {
  // Added to a value's entry, so that each kind of wait has its own.
  private static final int PRESENT = 1;
  private static final int UNREFERRED = 2;

  private final List<SelfReference> references;
  private final List<List<Integer>> uniqueKeys;

  RowLinks(Target target) {
    references = target.selfReferences();
    uniqueKeys = target.uniqueKeys();
  }

  /** Takes a statement, and its row's values by position, of which an insert or a delete has only NULLs on one side. */
  Update place(
      String sql,
      List<String> inTwoSteps,
      IntFunction<@Nullable String> before,
      IntFunction<@Nullable String> after) {
    // With an entry that nothing waits for, the statement is held back in its turn.
    LongStream.Builder frees = LongStream.builder().add(UpdateOrder.NO_ENTRY);
    LongStream.Builder takes = LongStream.builder();
    for (List<Integer> unique : uniqueKeys) {
      move(UpdateOrder.entry(unique, before), UpdateOrder.entry(unique, after), 0, frees, 0, takes);
    }
    for (SelfReference reference : references) {
      List<Integer> referred = reference.referred();
      move(
          UpdateOrder.entry(referred, before),
          UpdateOrder.entry(referred, after),
          UNREFERRED,
          takes,
          PRESENT,
          frees);
      move(parent(reference, before), parent(reference, after), UNREFERRED, frees, PRESENT, takes);
    }
    return new Update(sql, frees.build().toArray(), takes.build().toArray(), inTwoSteps);
  }

  private static long parent(SelfReference reference, IntFunction<@Nullable String> row) {
    List<Integer> referred = reference.referred();
    return UpdateOrder.entry(
        referred, position -> row.apply(reference.referring().get(referred.indexOf(position))));
  }

  private static void move(
      long from,
      long to,
      int leftKind,
      LongStream.Builder left,
      int reachedKind,
      LongStream.Builder reached) {
    if (from != to && from != UpdateOrder.NO_ENTRY) {
      left.add(from + leftKind);
    }
    if (from != to && to != UpdateOrder.NO_ENTRY) {
      reached.add(to + reachedKind);
    }
  }
}
