package dev.bigdiff.core.internal.rows;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.ColumnComparator;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.internal.explain.Excuses;
import dev.bigdiff.core.internal.value.RowEncoder;
import dev.bigdiff.core.spi.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides by value how two rows with one key differ. It does no I/O. One thread owns it. */
final class RowComparer {
  private final Plan plan;
  private final RowEncoder left;
  private final RowEncoder right;
  private final int keyColumns;
  private final @Nullable ColumnComparator[] comparators;
  private final @Nullable Excuses[] excuses;
  private final boolean[] differs;

  /** Takes the caller's comparators by their columns' positions in left. */
  RowComparer(Plan plan, Map<Integer, ColumnComparator> comparators) {
    this.plan = plan;
    left = new RowEncoder(plan.compared(), Side.LEFT);
    right = new RowEncoder(plan.compared(), Side.RIGHT);
    keyColumns = plan.key().size();
    differs = new boolean[plan.values().size()];
    this.comparators = new ColumnComparator[differs.length];
    excuses = new Excuses[differs.length];
    for (int i = 0; i < differs.length; i++) {
      excuses[i] = Excuses.of(plan.values().get(i));
      this.comparators[i] = comparators.get(plan.values().get(i).left());
    }
  }

  /** Whether any value differs; {@link #differs} then says which. */
  boolean compare(Fields before, Fields after) {
    if (!haveOneKey(before, after)) {
      throw new BigDiffException(
          "a row read twice had two keys; run again on inputs that nothing is changing");
    }

    // Against a snapshot, only rows whose hashes of canonical values differ are paired.
    boolean any = plan.hasSnapshot();
    for (int i = 0; i < differs.length; i++) {
      differs[i] = !left.isPlainlySame(keyColumns + i, before, right, after)
          && !isAccepted(i, before, after);
      any |= differs[i];
    }
    return any;
  }

  boolean[] differs() {
    return differs;
  }

  private boolean isAccepted(int index, Fields before, Fields after) {
    Excuses excuse = excuses[index];
    if ((excuse != null && excuse.excuse(before, after))
        || left.agreesEncoded(keyColumns + index, before, right, after)) {
      return true;
    }
    ColumnComparator comparator = comparators[index];
    if (comparator == null) {
      return false;
    }
    Plan.Pair pair = plan.values().get(index);
    return comparator.equal(before.text(pair.left()), after.text(pair.right()));
  }

  boolean haveOneKey(Fields before, Fields after) {
    for (int i = 0; i < keyColumns; i++) {
      if (!left.agrees(i, before, right, after)) {
        return false;
      }
    }
    return true;
  }
}
