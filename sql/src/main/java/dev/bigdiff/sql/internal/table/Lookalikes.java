package dev.bigdiff.sql.internal.table;

import static java.util.stream.Collectors.joining;

import dev.bigdiff.sql.internal.dialect.Dialect;
import dev.bigdiff.sql.internal.dialect.MixedValues;
import dev.bigdiff.sql.internal.dialect.SqlColumn;
import dev.bigdiff.sql.internal.source.DatabaseSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the untyped columns of two SQLite sources in which values of different types could have the
 * same text, as 10, '10' and x'10' do. Those are read as {@link MixedValues}, and the rest stay text.
 */
final class Lookalikes {
  private static final int NUMBER = 1;
  private static final int BLOB = 2;
  private static final int LIKE_NUMBER = 4;
  private static final int LIKE_BLOB = 8;
  private static final int LIKE_BOTH = 16;

  private static final String KINDS = "sum(DISTINCT CASE typeof(@) WHEN 'null' THEN 0"
      + (" WHEN 'blob' THEN " + BLOB)
      + " WHEN 'text' THEN CASE WHEN @ NOT GLOB '*[^0-9a-f]*' AND length(@) % 2 = 0"
      + (" THEN iif(@ GLOB '[0-9]*' AND @ NOT GLOB '*[a-f]*', " + LIKE_BOTH + ", " + LIKE_BLOB
          + ")")
      + " WHEN @ GLOB '*[0-9]' AND @ NOT GLOB '*[^0-9.E-]*' OR @ GLOB '*Infinity'"
      + (" THEN " + LIKE_NUMBER + " ELSE 0 END ELSE " + NUMBER + " END)");

  private Lookalikes() {}

  static void tellApart(DatabaseSource left, DatabaseSource right) {
    if (left.dialect() != Dialect.SQLITE || right.dialect() != Dialect.SQLITE) {
      return;
    }
    List<SqlColumn> inLeft = new ArrayList<>();
    List<SqlColumn> inRight = new ArrayList<>();
    List<SqlColumn> leftColumns = left.relation().columns();
    List<SqlColumn> rightColumns = right.relation().columns();
    for (int i = 0; i < leftColumns.size(); i++) {
      int partner =
          leftColumns.get(i).type().isUntyped() ? partner(i, leftColumns, rightColumns) : -1;
      if (partner >= 0 && rightColumns.get(partner).type().isUntyped()) {
        inLeft.add(leftColumns.get(i));
        inRight.add(rightColumns.get(partner));
      }
    }
    int[] leftKinds = inLeft.isEmpty() ? new int[0] : kinds(left, inLeft);
    if (Arrays.stream(leftKinds).allMatch(kinds -> kinds == 0)) {
      return;
    }
    int[] rightKinds = kinds(right, inRight);
    List<Integer> mixed = IntStream.range(0, leftKinds.length)
        .filter(i -> passFor(leftKinds[i], rightKinds[i]) || passFor(rightKinds[i], leftKinds[i]))
        .boxed()
        .toList();
    left.readAsMixed(mixed.stream().map(inLeft::get).toList()::contains);
    right.readAsMixed(mixed.stream().map(inRight::get).toList()::contains);
  }

  /** The column of the same name, or else one in the same place that seems to be it, renamed. */
  private static int partner(int position, List<SqlColumn> left, List<SqlColumn> right) {
    int namesake = namesake(left.get(position), right);
    return namesake < 0 && position < right.size() && namesake(right.get(position), left) < 0
        ? position
        : namesake;
  }

  private static int namesake(SqlColumn column, List<SqlColumn> others) {
    return IntStream.range(0, others.size())
        .filter(i -> others.get(i).name().strip().equalsIgnoreCase(column.name().strip()))
        .findFirst()
        .orElse(-1);
  }

  private static boolean passFor(int kinds, int others) {
    return ((kinds & NUMBER) != 0 && (others & (BLOB | LIKE_NUMBER | LIKE_BOTH)) != 0)
        || ((kinds & BLOB) != 0 && (others & (LIKE_BLOB | LIKE_BOTH)) != 0);
  }

  private static int[] kinds(DatabaseSource source, List<SqlColumn> columns) {
    String select = columns.stream()
        .map(column -> KINDS.replace("@", Dialect.SQLITE.quote(column.name())))
        .collect(joining(", ", "SELECT ", source.fromWhere(List.of())));
    return source.session().query(select, row -> {
      int[] kinds = new int[columns.size()];
      row.next();
      for (int i = 0; i < kinds.length; i++) {
        kinds[i] = row.getInt(i + 1);
      }
      return kinds;
    });
  }
}
