package dev.bigdiff.core.internal.apply;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Excerpt;
import dev.bigdiff.core.ColumnType;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.ValueRule;
import dev.bigdiff.core.internal.snapshot.RowHasher;
import dev.bigdiff.core.internal.value.Canonical;
import dev.bigdiff.core.internal.value.PackedRow;
import dev.bigdiff.core.internal.value.RowEncoder;
import dev.bigdiff.core.internal.value.Times;
import dev.bigdiff.core.spi.Changes;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowHashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a row of the target still has the hash that a snapshot held for it. The same hash proves
 * that. Another proves a change only if the target holds every value so that it would be hashed as the
 * source's was: a column of numbers has lost the zeros of text such as {@code 007}. One thread owns it.
 */
final class OldHashes {
  private final List<Fit.Hashed> columns;
  private final Schema target;
  private final Set<Integer> emptyText;
  private final List<RowHasher> hashers = new ArrayList<>();

  /** Why no other hash proves a change, or null. */
  private @Nullable String doubt;

  private final ByteBuilder packed = new ByteBuilder();
  private final ByteBuilder canonical = new ByteBuilder();
  private final int[] bounds;
  private final Fields hashedRow = new Fields();

  OldHashes(Fit fit, RowHashing hashing) {
    columns = fit.hashed();
    target = fit.toTarget().left();
    emptyText = hashing.emptyText();
    bounds = new int[2 * columns.size()];
    int plainKeys = 0;
    for (Fit.Hashed column : columns) {
      plainKeys += isPlainKey(column, fit) ? 1 : 0;
      doubt = doubt != null || isKey(column) ? doubt : doubtAbout(column);
    }
    if (plainKeys > 1 && doubt == null) {
      doubt = "several columns of the key mix strings and numbers";
    }
    // A key that is written without JSON's quotes was either what it spells or a string.
    for (ValueRule.AsJson reading : plainKeys == 0
        ? List.of(ValueRule.AsJson.EITHER)
        : List.of(ValueRule.AsJson.EITHER, ValueRule.AsJson.STRING)) {
      List<Plan.Pair> pairs = new ArrayList<>();
      for (Fit.Hashed column : columns) {
        pairs.add(new Plan.Pair(
            column.inSnapshot().name(), pairs.size(), pairs.size(), rule(column, fit, reading)));
      }
      hashers.add(new RowHasher(pairs, Side.LEFT, hashing.seed(), RowHasher.NOT_PLAIN));
    }
  }

  /** Takes the target's row, and the snapshot's key and hash. */
  boolean matches(Fields row, Fields key, long hash) {
    packed.clear();
    for (Fit.Hashed column : columns) {
      Plan.Pair pair = isKey(column) ? column.inSnapshot() : column.inTarget();
      Fields from = isKey(column) ? key : row;
      if (pair == null) {
        PackedRow.appendField(from.data(), 0, Fields.NULL, packed);
      } else {
        PackedRow.appendField(
            from.data(), from.start(pair.left()), from.length(pair.left()), packed);
      }
    }
    PackedRow.unpack(packed.array(), 0, columns.size(), bounds, 0);
    hashedRow.pointAt(packed.array(), bounds, 0);
    for (RowHasher hasher : hashers) {
      if (hasher.hash(hashedRow) == hash) {
        return true;
      }
    }
    return false;
  }

  /** After a row that did not match: why it may be unchanged all the same, or null if it cannot be. */
  @Nullable
  String doubt() {
    for (int place = 0; place < columns.size() && doubt == null; place++) {
      Plan.Pair pair = columns.get(place).inSnapshot();
      if (isKey(columns.get(place))) {
        continue;
      }
      if (hashedRow.length(place) == 0 && emptyText.contains(place) && !target.hasNulls()) {
        return "the target cannot tell NULL from empty text in " + Excerpt.quote(pair.name())
            + "; give it a word for NULL with --null";
      }
      if (pair.rule().type().isTemporal() && isUnsureDate(place)) {
        return "the target's dates in " + Excerpt.quote(pair.name())
            + " are not written as the source's";
      }
    }
    return doubt;
  }

  private boolean isUnsureDate(int place) {
    RowEncoder encoder = hashers.get(0).encoder();
    canonical.clear();
    encoder.appendUnlessNull(hashedRow, place, canonical);
    return (canonical.length() > 0 && canonical.array()[0] == Canonical.UNREADABLE)
        || (requireNonNull(columns.get(place).inTarget()).rule().left().dateOrder() == null
            && encoder.dateSigns(place).containsKey(Times.Sign.AMBIGUOUS));
  }

  private @Nullable String doubtAbout(Fit.Hashed column) {
    String name = column.inSnapshot().name();
    Plan.Pair inTarget = column.inTarget();
    if (inTarget == null || column.ignored()) {
      return Excerpt.quote(name)
          + " is in the hashes, and --ignore leaves it out; make the snapshot without it";
    }
    ColumnType hashed = column.inSnapshot().rule().type();
    ColumnType held = inTarget.rule().left().type();
    return keepsValues(hashed, held, column.inSnapshot().rule().left().type())
        ? null
        : Excerpt.quote(name) + " was hashed as " + hashed.label() + " and the target holds it as "
            + held.label() + "; make the snapshot with --type " + name + "=" + held.label();
  }

  /** Whether values that were read as one type from another are the same when read from a third. */
  private static boolean keepsValues(ColumnType hashed, ColumnType held, ColumnType inSource) {
    return held == hashed
        || switch (hashed) {
          case TEXT -> false;
          case JSON, BYTES, FLOAT -> held == ColumnType.TEXT && inSource == ColumnType.TEXT;
          case BOOLEAN, DOUBLE -> held == ColumnType.TEXT || held == ColumnType.NUMBER;
          case DATE -> held == ColumnType.TEXT || held == ColumnType.TIMESTAMP;
          case NUMBER, TIMESTAMP, TIME, UUID -> held == ColumnType.TEXT;
        };
  }

  private ValueRule rule(Fit.Hashed column, Fit fit, ValueRule.AsJson plainReading) {
    ValueRule rule = column.inSnapshot().rule();
    ValueRule.Stored stored = rule.left();
    if (isPlainKey(column, fit)) {
      stored = new ValueRule.Stored(
          ColumnType.TEXT, stored.spelling(), plainReading, stored.dateOrder());
    } else if (!isKey(column) && column.inTarget() != null) {
      stored = column.inTarget().rule().left();
    }
    return Fit.with(
        rule, rule.type(), rule.foldNull() || !(isKey(column) || target.hasNulls()), stored);
  }

  private static boolean isKey(Fit.Hashed column) {
    return column.inSnapshot().left() != Changes.ABSENT;
  }

  private static boolean isPlainKey(Fit.Hashed column, Fit fit) {
    return isKey(column)
        && column.inSnapshot().rule().left().type() == ColumnType.JSON
        && fit.stored().left().type(column.inSnapshot().left()) != ColumnType.JSON;
  }
}
