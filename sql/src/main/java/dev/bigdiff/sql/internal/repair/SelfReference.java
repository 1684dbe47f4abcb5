package dev.bigdiff.sql.internal.repair;

import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.sql.internal.dialect.Dialect;
import dev.bigdiff.sql.internal.dialect.SqlColumn;
import dev.bigdiff.sql.internal.session.Location;
import dev.bigdiff.sql.internal.source.DatabaseSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A foreign key from a table to itself.
 *
 * @param referring the positions of the key's columns
 * @param referred the positions of the columns that they refer to
 * @param cascades whether deleting a row deletes or alters others by it. No statement's count shows
 *     those, though the comparison may have found them equal
 */
public record SelfReference(List<Integer> referring, List<Integer> referred, boolean cascades) {
  private static final String POSTGRESQL = """
      SELECT c.oid, a.attname, b.attname, (confdeltype IN ('c', 'n', 'd'))::int
      FROM pg_constraint c CROSS JOIN unnest(conkey, confkey) AS k(referring, referred)
        JOIN pg_attribute a ON a.attrelid = conrelid AND a.attnum = referring
        JOIN pg_attribute b ON b.attrelid = conrelid AND b.attnum = referred
      WHERE conrelid = ?::regclass AND confrelid = conrelid
      """;

  /** The catalogue shows the rule only to a user with more than the right to read. */
  private static final String MYSQL = """
      SELECT k.constraint_name, column_name, referenced_column_name,
        k.constraint_name NOT IN (SELECT constraint_name FROM information_schema.referential_constraints
          WHERE constraint_schema = ? AND table_name = ? AND delete_rule IN ('RESTRICT', 'NO ACTION'))
      FROM information_schema.key_column_usage k
      WHERE table_schema = ? AND table_name = ? AND referenced_table_schema = table_schema AND referenced_table_name = table_name
      """;

  private static final String SQLITE = """
      SELECT id, `from`, c.name, on_delete NOT IN ('RESTRICT', 'NO ACTION') FROM pragma_foreign_key_list(?) k
        JOIN pragma_table_xinfo(?) c ON iif(`to` IS NULL, pk = seq + 1, c.name = `to` COLLATE NOCASE)
      WHERE `table` = ? COLLATE NOCASE
      """;

  static List<SelfReference> of(DatabaseSource source) {
    String from = source.relation().from();
    List<String> parts = Location.nameParts(from);
    String table = parts.get(parts.size() - 1);
    List<List<String>> rows = switch (source.dialect()) {
      case POSTGRESQL -> source.session().rows(POSTGRESQL, from);
      case MYSQL -> source.session().rows(MYSQL, parts.get(0), table, parts.get(0), table);
      default -> source.session().rows(SQLITE, table, table, table);
    };
    List<String> names =
        source.relation().columns().stream().map(SqlColumn::name).toList();
    Map<String, SelfReference> byKey = new LinkedHashMap<>();
    for (List<String> row : rows) {
      SelfReference key = byKey.computeIfAbsent(
          row.get(0),
          name ->
              new SelfReference(new ArrayList<>(), new ArrayList<>(), row.get(3).equals("1")));
      key.referring.add(names.indexOf(row.get(1)));
      key.referred.add(names.indexOf(row.get(2)));
    }
    return List.copyOf(byKey.values());
  }

  /** A condition that deleting this row reaches no other. */
  String reachesNone(Target target, Fields row) {
    StringJoiner refers = new StringJoiner(" AND ");
    StringJoiner itself = new StringJoiner(" AND ", " AND (", ") IS NOT TRUE");
    for (int i = 0; i < referred.size(); i++) {
      int position = referred.get(i);
      String value = target.literals().literal(target.column(position).type(), row.text(position));
      refers.add(target.quoted(referring.get(i)) + " = " + value);
      itself.add(target.quoted(position) + " = " + value);
    }
    if (target.dialect() == Dialect.SQLITE) {
      refers.add("(SELECT * FROM pragma_foreign_keys)");
    }
    // MySQL lets a DELETE read its own table only through a result that it cannot merge.
    return "NOT EXISTS (SELECT 1 FROM (SELECT 1 FROM " + target.relation().from() + " WHERE "
        + refers + itself + " LIMIT 1) referring)";
  }
}
