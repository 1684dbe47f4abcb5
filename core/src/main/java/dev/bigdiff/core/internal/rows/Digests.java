package dev.bigdiff.core.internal.rows;

import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.spi.ColumnarTable;
import dev.bigdiff.core.spi.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Which columns two {@link ColumnarTable}s hash for themselves, and which are left to be encoded from
 * text. Values that are stored differently only make a suspect. A key must match wherever its values
 * are equal, so only columns of an exact form go into its digests.
 */
@SuppressWarnings("serial")
final class Digests implements Serializable {
  /** The places of the digests in a batch. A key has two, for its 128 bits. */
  static final int VALUES = 0;

  static final int KEY_HIGH = 1;
  static final int KEY_LOW = 2;

  final List<Plan.Pair> digestedKey = new ArrayList<>();
  final List<Plan.Pair> encodedKey = new ArrayList<>();
  final List<Plan.Pair> digestedValues = new ArrayList<>();
  final List<Plan.Pair> encodedValues = new ArrayList<>();

  private final Plan plan;
  private final long[] seeds = new long[KEY_LOW + 1];

  Digests(Table left, Table right, Plan plan) {
    this.plan = plan;
    for (int i = 0; i < seeds.length; i++) {
      seeds[i] = ThreadLocalRandom.current().nextLong();
    }
    for (Plan.Pair pair : plan.identity()) {
      ColumnarTable.Form form = commonForm(left, right, pair);
      (form != null && form.exact() ? digestedKey : encodedKey).add(pair);
    }
    for (Plan.Pair pair : plan.key().isEmpty() ? List.<Plan.Pair>of() : plan.values()) {
      // A hash that breaks ties must not depend on how the values are stored.
      boolean digested = !plan.breaksTiesByValue() && commonForm(left, right, pair) != null;
      (digested ? digestedValues : encodedValues).add(pair);
    }
  }

  private static ColumnarTable.@Nullable Form commonForm(
      Table leftTable, Table rightTable, Plan.Pair pair) {
    if (leftTable instanceof ColumnarTable left
        && rightTable instanceof ColumnarTable right
        && pair.rule().isAsStored()
        && !pair.rule().foldNull()) {
      Optional<ColumnarTable.Form> form = left.form(pair.left());
      return form.equals(right.form(pair.right())) ? form.orElse(null) : null;
    }
    return null;
  }

  /** The fields that the fingerprints need as text, or every field. */
  int[] fields(Side side, boolean everyField) {
    BitSet fields = new BitSet();
    fields.set(0, everyField ? plan.schema(side).width() : 0);
    encodedKey.forEach(pair -> fields.set(pair.position(side)));
    encodedValues.forEach(pair -> fields.set(pair.position(side)));
    if (plan.version() != null) {
      fields.set(plan.version().position(side));
    }
    return fields.stream().toArray();
  }

  List<ColumnarTable.Digest> requests(Side side) {
    return requests(digestedValues, side);
  }

  /** What {@link #fields} and {@link #requests} give, for the keys' hashes alone. */
  int[] keyFields(Side side) {
    return positions(encodedKey, side);
  }

  List<ColumnarTable.Digest> keyRequests(Side side) {
    return requests(List.of(), side);
  }

  private List<ColumnarTable.Digest> requests(List<Plan.Pair> values, Side side) {
    return List.of(
        new ColumnarTable.Digest(positions(values, side), seeds[VALUES]),
        new ColumnarTable.Digest(positions(digestedKey, side), seeds[KEY_HIGH], seeds[KEY_LOW]));
  }

  private static int[] positions(List<Plan.Pair> pairs, Side side) {
    return pairs.stream().mapToInt(pair -> pair.position(side)).toArray();
  }
}
