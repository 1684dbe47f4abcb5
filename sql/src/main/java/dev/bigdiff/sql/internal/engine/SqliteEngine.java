package dev.bigdiff.sql.internal.engine;

import dev.bigdiff.base.internal.NativeCode;
import dev.bigdiff.core.spi.RowFeed;
import dev.bigdiff.sql.internal.dialect.Dialect;
import dev.bigdiff.sql.internal.dialect.Relation;
import dev.bigdiff.sql.internal.dialect.SqlColumn;
import dev.bigdiff.sql.internal.session.Location;
import dev.bigdiff.sql.internal.session.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.core.CoreStatement;

/** SQLite, where any column can hold a value of any type. */
final class SqliteEngine implements Engine {
  private static final int LOCK_WAIT_MILLIS = 10_000;

  /** An INTEGER PRIMARY KEY has no index of its own, so the primary key comes from the columns. */
  private static final String INDEXES = """
      SELECT * FROM (SELECT '', 'primary', name FROM pragma_table_xinfo(?) WHERE pk > 0 ORDER BY pk)
      UNION ALL
      SELECT * FROM (
        SELECT i.name, iif(i.`unique`, 'unique', ''), c.name
        FROM pragma_index_list(?) i, pragma_index_info(i.name) c
        WHERE NOT i.partial AND i.origin <> 'pk' ORDER BY i.name, c.seqno)
      """;

  /** Of the columns of a primary key, only one that stands for the rowid cannot hold NULL by itself. */
  private static final String COLUMNS = """
      SELECT name, type, `notnull` OR (pk > 0 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk'))
      FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid
      """;

  private static final String TABLES =
      "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite_%' ORDER BY 1";

  @Override
  public Connection connect(Location location, @Nullable String password) throws SQLException {
    Path file = Path.of(location.address());
    if (!Files.isRegularFile(file)) {
      throw new SQLException("there is no such file; check the path");
    }
    NativeCode.SQLITE.require(SQLiteJDBCLoader::initialize);
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(LOCK_WAIT_MILLIS);
    // As a URI, so that a "?" in the name starts no settings.
    Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    try (Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute("SELECT count(*) FROM sqlite_schema");
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  @Override
  public void cancel(Connection connection) throws SQLException {
    if (!connection.isClosed()) {
      connection.unwrap(SQLiteConnection.class).getDatabase().interrupt();
    }
  }

  @Override
  public Relation table(Session session, List<String> name) {
    String table = String.join(
        ".", name.size() > 1 && name.get(0).equals("main") ? name.subList(1, name.size()) : name);
    List<SqlColumn> columns = new ArrayList<>();
    for (List<String> column : session.rows(COLUMNS, table, table)) {
      columns.add(new SqlColumn(
          column.get(0), Dialect.SQLITE.type(column.get(1)), column.get(2).equals("0")));
    }
    if (columns.isEmpty()) {
      throw Catalogue.noSuchTable(session, session.rows(TABLES));
    }
    return new Relation(
        Dialect.SQLITE.quote(table),
        false,
        columns,
        Catalogue.keys(session.rows(INDEXES, table, table)),
        Map.of());
  }

  /** JDBC's metadata would call every computed column NUMERIC, and so make 007 equal 7. */
  @Override
  public List<SqlColumn> columns(ResultSet result) throws SQLException {
    List<SqlColumn> columns = new ArrayList<>();
    for (int i = 0; i < result.getMetaData().getColumnCount(); i++) {
      int column = i;
      String declared = ((CoreStatement) result.getStatement())
          .pointer.safeRun((database, statement) ->
              Objects.toString(database.column_decltype(statement, column), ""));
      columns.add(new SqlColumn(
          result.getMetaData().getColumnLabel(i + 1), Dialect.SQLITE.type(declared), true));
    }
    return columns;
  }

  @Override
  public RowFeed feed(Session session, String select, List<SqlColumn> columns) {
    return new SqliteFeed(session, select, columns);
  }
}
