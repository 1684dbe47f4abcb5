package dev.bigdiff.bench.rows;

import java.util.List;

/** A column, with the SQL type that holds its values and writes them back as they were. */
record Column(String name, String type) {
  static Column text(String name) {
    return new Column(name, "VARCHAR");
  }

  static Column integer(String name) {
    return new Column(name, "BIGINT");
  }

  static Column decimal(String name) {
    return new Column(name, "DECIMAL(18, 2)");
  }

  static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
