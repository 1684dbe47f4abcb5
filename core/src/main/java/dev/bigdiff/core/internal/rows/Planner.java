package dev.bigdiff.core.internal.rows;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Excerpt;
import dev.bigdiff.core.ColumnComparator;
import dev.bigdiff.core.ColumnType;
import dev.bigdiff.core.Duplicates;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.ValueRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out the {@link Plan} from two schemas and the caller's rules. */
final class Planner {
  private final Schema left;
  private final Schema right;
  private final Rules rules;
  private final ColumnPairing pairing;
  private final Map<Integer, ColumnType> declaredTypes = new HashMap<>();
  private final Map<Integer, ColumnComparator> comparators = new HashMap<>();
  private final List<String> loosenings = new ArrayList<>();
  private boolean namesDifferInCase;

  Planner(Schema left, Schema right, Rules rules) {
    if (left.width() == 0 && right.width() == 0) {
      throw new BigDiffException("both sides are empty, so there is nothing to compare");
    }
    this.left = left.width() == 0 ? right : left;
    this.right = right.width() == 0 ? left : right;
    this.rules = rules;
    pairing = new ColumnPairing(this.left, this.right, rules.mapped);
    rules.types.forEach(
        (name, type) -> declaredTypes.put(pairing.findPaired("--type", name).left(), type));
    rules.comparators.forEach(
        (name, test) -> comparators.put(pairing.findPaired("comparator", name).left(), test));
  }

  /** The caller's comparators, by their columns' positions in left. */
  Map<Integer, ColumnComparator> comparators() {
    return comparators;
  }

  Plan plan() {
    Map<String, Plan.Pair> key = new LinkedHashMap<>();
    for (String name : rules.key) {
      Plan.Pair pair = pair(pairing.findPaired("--key", name));
      key.put(pair.name(), pair);
    }
    Set<Integer> listed = identities("--columns", rules.columns);
    Set<Integer> ignored = identities("--ignore", rules.ignored);
    List<Plan.Pair> values = new ArrayList<>();
    List<String> leftOnly = new ArrayList<>();
    List<String> rightOnly = new ArrayList<>();
    List<String> unchecked = new ArrayList<>();
    for (ColumnPairing.Found column : pairing.all()) {
      String label = pairing.label(column);
      if (column.isPaired() && key.containsKey(label)) {
        refuseOnKey(column, ignored);
      } else if (ignored.contains(identity(column))
          || !(listed.isEmpty() || listed.contains(identity(column)))) {
        unchecked.add(label);
      } else if (column.isPaired()) {
        values.add(pair(column));
      } else {
        (column.left() != ColumnNames.NONE ? leftOnly : rightOnly).add(label);
      }
    }
    if (key.isEmpty()) {
      requireKeylessSense(values);
    }
    Duplicates duplicates = rules.duplicates == null ? Duplicates.ALL : rules.duplicates;
    String version = duplicates.versionColumn();
    describe(unchecked, duplicates);
    key.values().forEach(this::describe);
    values.forEach(this::describe);
    return new Plan(
        left,
        right,
        List.copyOf(key.values()),
        List.copyOf(values),
        duplicates,
        version == null ? null : pair(pairing.findPaired("--duplicates latest", version)),
        List.copyOf(leftOnly),
        List.copyOf(rightOnly),
        List.copyOf(loosenings));
  }

  private Set<Integer> identities(String option, List<String> names) {
    Set<Integer> identities = new HashSet<>();
    for (String name : names) {
      identities.add(identity(pairing.find(option, name)));
    }
    return identities;
  }

  /** A number for the column: a record's own hashCode would cost a small run 30 ms to link. */
  private int identity(ColumnPairing.Found column) {
    return column.left() != ColumnNames.NONE ? column.left() : left.width() + column.right();
  }

  private void refuseOnKey(ColumnPairing.Found column, Set<Integer> ignored) {
    String name = Excerpt.quote(pairing.label(column));
    if (ignored.contains(identity(column))) {
      throw new BigDiffException(
          "--ignore names " + name + ", which is in the key; take it out of one of them");
    }
    if (comparators.containsKey(column.left())) {
      throw new BigDiffException("a comparator cannot work on " + name + ", which is in the key");
    }
  }

  private void requireKeylessSense(List<Plan.Pair> values) {
    if (!comparators.isEmpty()) {
      throw new BigDiffException("a comparator needs a key, to know which rows to compare");
    }
    if (rules.duplicates != null && rules.duplicates.rule() == Duplicates.Rule.LATEST) {
      throw new BigDiffException(
          "--duplicates latest needs --key, to know which rows are versions of one another");
    }
    if (values.isEmpty()) {
      throw new BigDiffException("no column is left to compare: left has "
          + ColumnNames.list(left.labels()) + " and right has " + ColumnNames.list(right.labels())
          + (rules.ignored.isEmpty()
              ? "; see --no-header, --delimiter and --map"
              : "; name fewer in --ignore"));
    }
  }

  private Plan.Pair pair(ColumnPairing.Found column) {
    ColumnType type = declaredTypes.get(column.left());
    if (type == null) {
      type = commonType(left.type(column.left()), right.type(column.right()));
    }
    ValueRule rule =
        new ValueRule(type, rules.trim, rules.ignoreCase, !left.hasNulls() || !right.hasNulls());
    return new Plan.Pair(pairing.label(column), column.left(), column.right(), rule);
  }

  /** Text is read as the other side's type. Types with nothing in common are compared as text. */
  private static ColumnType commonType(ColumnType a, ColumnType b) {
    if (a == b || b == ColumnType.TEXT) {
      return a;
    }
    if (a == ColumnType.TEXT) {
      return b;
    }
    Set<ColumnType> both = Set.of(a, b);
    if (both.equals(Set.of(ColumnType.DATE, ColumnType.TIMESTAMP))) {
      return ColumnType.TIMESTAMP;
    }
    return both.equals(Set.of(ColumnType.NUMBER, ColumnType.BOOLEAN))
        ? ColumnType.BOOLEAN
        : ColumnType.TEXT;
  }

  private void describe(List<String> unchecked, Duplicates duplicates) {
    if (!unchecked.isEmpty()) {
      loosenings.add("not compared: " + String.join(", ", unchecked));
    }
    switch (duplicates.rule()) {
      case FIRST, LAST ->
        loosenings.add("only the " + duplicates.label() + " row of each key is compared");
      case LATEST ->
        loosenings.add("for each key, only the row that is latest by column "
            + duplicates.versionColumn() + " is compared");
      case ALL, ERROR -> {}
    }
    if (rules.trim) {
      loosenings.add("spaces around values are ignored");
    }
    if (rules.ignoreCase) {
      loosenings.add("letter case is ignored");
    }
    if (left.hasNulls() != right.hasNulls()) {
      loosenings.add("NULL and empty text count as one, because "
          + (left.hasNulls() ? "right" : "left") + " cannot tell them apart");
    }
  }

  private void describe(Plan.Pair pair) {
    String leftName = left.columns().get(pair.left()).name().strip();
    String rightName = right.columns().get(pair.right()).name().strip();
    if (!leftName.equals(rightName) && leftName.equalsIgnoreCase(rightName) && !namesDifferInCase) {
      namesDifferInCase = true;
      loosenings.add(
          "column names match in any letter case, as " + leftName + " and " + rightName + " do");
    }
    ColumnType type = pair.rule().type();
    boolean converted = type != left.type(pair.left()) || type != right.type(pair.right());
    if (type == ColumnType.TIMESTAMP) {
      loosenings.add(pair.name() + " is read as timestamp, in UTC where it has no zone");
    } else if (converted) {
      loosenings.add(pair.name() + " is read as " + type.label());
    }
    if (comparators.containsKey(pair.left())) {
      loosenings.add(pair.name() + " is judged by a custom comparator");
    }
  }
}
