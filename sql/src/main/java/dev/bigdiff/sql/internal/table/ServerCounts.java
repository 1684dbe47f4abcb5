package dev.bigdiff.sql.internal.table;

import dev.bigdiff.core.Plan;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.ValueRule;
import dev.bigdiff.sql.internal.dialect.Dialect;
import dev.bigdiff.sql.internal.dialect.SqlColumn;
import dev.bigdiff.sql.internal.source.DatabaseSource;
import java.util.List;
import java.util.Optional;

/** Counts of distinct values, made where the rows lie. */
record ServerCounts(DatabaseSource source) {
  /** Whether the server tells these columns' values apart just as their rules do. */
  boolean canCount(List<Plan.Pair> columns, Side side) {
    return !source.pace().isLimited()
        && columns.stream().allMatch(pair -> exactValue(pair, side).isPresent());
  }

  long[] distinct(List<Plan.Pair> columns, Side side) {
    return source.countEach(columns.stream()
        .map(pair -> "DISTINCT " + exactValue(pair, side).orElseThrow())
        .toList());
  }

  private Optional<String> exactValue(Plan.Pair pair, Side side) {
    Dialect dialect = source.dialect();
    SqlColumn column = source.column(pair, side);
    ValueRule rule = pair.rule();
    if (!dialect.isKnownServer()
        || !rule.isPlain()
        || rule.foldNull()
        || rule.type() != column.kind().columnType()) {
      return Optional.empty();
    }
    String value = dialect.readable(column);
    return switch (column.kind()) {
      case INTEGER, DECIMAL, BOOLEAN, DATE, TIMESTAMP, INSTANT, TIME, UUID -> Optional.of(value);
      case TEXT, PADDED -> {
        if (!rule.isVerbatim()
            || (dialect == Dialect.MYSQL && !column.type().name().endsWith("char"))) {
          // MySQL makes NULL of a text that is too long to cast.
          yield Optional.empty();
        }
        yield Optional.of(
            dialect == Dialect.POSTGRESQL
                ? value + " COLLATE \"C\""
                : "CAST(" + value + " AS BINARY)");
      }
      case FLOAT, DOUBLE, JSON, BYTES, OTHER -> Optional.empty();
    };
  }
}
