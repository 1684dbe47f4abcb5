package dev.bigdiff.core.internal.rows;

import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where no key was given, looks in the first rows for a column that could be one. */
final class KeyGuesser {
  private static final int SAMPLE_ROWS = 1000;

  private final Plan plan;
  private final BitSet[] ruledOut = {new BitSet(), new BitSet()};

  KeyGuesser(Plan plan) {
    this.plan = plan;
  }

  /** Judges a side by this batch alone. */
  void look(Side side, RowBatch batch) {
    for (int i = 0; plan.key().isEmpty() && i < plan.values().size(); i++) {
      ruledOut[side.index()].set(i, !isDistinct(batch, plan.values().get(i).position(side)));
    }
  }

  /** A column that is named like a key if one will do, or else the first that will. */
  Optional<String> guess() {
    List<String> candidates = new ArrayList<>();
    for (int i = 0;
        plan.key().isEmpty() && plan.values().size() > 1 && i < plan.values().size();
        i++) {
      if (!ruledOut[0].get(i) && !ruledOut[1].get(i)) {
        candidates.add(plan.values().get(i).name());
      }
    }
    for (String name : candidates) {
      if (name.matches("(?i)(.*[_ ])?(id|key|code|no)")) {
        return Optional.of(name);
      }
    }
    return candidates.isEmpty() ? Optional.empty() : Optional.of(candidates.get(0));
  }

  private static boolean isDistinct(RowBatch batch, int column) {
    Set<ByteBuffer> seen = new HashSet<>();
    for (int i = 0; i < Math.min(SAMPLE_ROWS, batch.size()); i++) {
      Fields row = batch.row(i);
      if (row.length(column) <= 0
          || !seen.add(ByteBuffer.wrap(row.data(), row.start(column), row.length(column)))) {
        return false;
      }
    }
    return true;
  }
}
