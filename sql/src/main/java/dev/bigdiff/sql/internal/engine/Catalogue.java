package dev.bigdiff.sql.internal.engine;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.sql.internal.dialect.Dialect;
import dev.bigdiff.sql.internal.dialect.Relation;
import dev.bigdiff.sql.internal.dialect.SqlColumn;
import dev.bigdiff.sql.internal.dialect.SqlType;
import dev.bigdiff.sql.internal.session.Session;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the engines share in describing a relation. */
final class Catalogue {
  private Catalogue() {}

  /** The columns that {@code SELECT *} gives. */
  static List<SqlColumn> columnsOf(Engine engine, Session session, String from) {
    return session.query("SELECT * FROM " + from + " WHERE 1 = 0", engine::columns);
  }

  /** Gives the name of a column's type, as the dialect knows it. */
  interface TypeNames {
    String of(ResultSetMetaData result, int column) throws SQLException;
  }

  static List<SqlColumn> columns(Dialect dialect, ResultSet result, TypeNames names)
      throws SQLException {
    ResultSetMetaData described = result.getMetaData();
    List<SqlColumn> columns = new ArrayList<>();
    for (int i = 1; i <= described.getColumnCount(); i++) {
      columns.add(column(dialect, described, i, names.of(described, i)));
    }
    return columns;
  }

  /** A result's column, whose type takes a length only where that is a declared one. */
  static SqlColumn column(Dialect dialect, ResultSetMetaData result, int column, String typeName)
      throws SQLException {
    SqlType type = dialect.type(typeName);
    int precision = result.getPrecision(column);
    if (type.kind() == SqlType.Kind.DECIMAL
        && type.lengths().isEmpty()
        && precision > 0
        && precision <= 1000) {
      type = dialect.type(type.name() + "(" + precision + "," + result.getScale(column) + ")");
    }
    return new SqlColumn(result.getColumnLabel(column), type, true);
  }

  /**
   * Gathers the keys from a row for each column of each index, in order. A row holds the index's
   * name; {@code primary}, {@code unique} or anything else; and the column, empty for an expression.
   */
  static Relation.Keys keys(List<List<String>> indexColumns) {
    Map<List<String>, List<String>> indexes = new LinkedHashMap<>();
    for (List<String> row : indexColumns) {
      indexes.computeIfAbsent(row.subList(0, 2), index -> new ArrayList<>()).add(row.get(2));
    }
    List<String> primary = new ArrayList<>();
    List<List<String>> unique = new ArrayList<>();
    Set<String> indexed = new HashSet<>();
    indexes.forEach((index, columns) -> {
      indexed.add(columns.get(0));
      if (index.get(1).equals("primary")) {
        primary.addAll(columns);
      }
      if (index.get(1).matches("primary|unique") && !columns.contains("")) {
        unique.add(columns);
      }
    });
    return new Relation.Keys(primary, unique, indexed);
  }

  static BigDiffException noSuchTable(Session session, List<List<String>> tables) {
    List<String> names = tables.stream().map(row -> row.get(0)).limit(12).toList();
    return new BigDiffException("there is no table " + session.location()
        + (names.isEmpty()
            ? "; check the database's name"
            : "; the database has " + String.join(", ", names)
                + (names.size() < tables.size() ? " and more" : "")));
  }
}
