package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.command.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
  @TempDir
  Path folder;

  private String database;

  @BeforeEach
  void createTables() throws SQLException {
    database = "sqlite:" + folder.resolve("shop.db");
    execute("""
        CREATE TABLE a (id integer PRIMARY KEY, name text); INSERT INTO a VALUES (1, 'Ann'), (2, 'Bo');
        CREATE TABLE b (id integer PRIMARY KEY, name text); INSERT INTO b VALUES (1, 'Anne'), (3, 'Cy');
        """);
  }

  private void execute(String script) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:" + database);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  private static RowsRun sql(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<String> all = new ArrayList<>(List.of(arguments));
    all.add(0, "sql");
    int status = Main.run(all, new Console(out, new PrintStream(err, true, UTF_8), 0, 0, false));
    return new RowsRun(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @Test
  void executeGivesTheSummaryAndStatusOfRows() throws IOException {
    RowsRun rows = RowsRun.of(database + "#a", database + "#b", "--format", "json");
    RowsRun executed = sql(database + "#a", "#b", "--execute", "--format", "json");

    assertThat(executed.status()).isEqualTo(1);
    assertThat(executed.json().get("counts")).isEqualTo(rows.json().get("counts"));
    assertThat(executed.json().get("steps")).isEqualTo(rows.json().get("steps"));
    assertThat(sql(database + "#a", "#b", "--execute").out()).contains("Anne", "Bo", "Cy");
    assertThat(sql(database + "#a", "#a", "--execute").status()).isZero();
  }

  @Test
  void definitionsNeedNoConnection() throws IOException {
    String file = Files.writeString(
            folder.resolve("t.sql"),
            "CREATE TABLE t (id bigint, m map<string,int>) PARTITIONED BY (dt string)")
        .toString();

    RowsRun run = sql(
        file + "#old.t",
        "#new.t",
        "--dialect",
        "spark",
        "--key",
        "id",
        "--where",
        "dt=20190413",
        "--limit",
        "7");

    assertThat(run.status()).isZero();
    assertThat(run.out())
        .contains(
            "FROM `old`.`t`", "FROM `new`.`t`", "WHERE dt=20190413", "map_entries(`m`)", "LIMIT 7");
    sql(file, file, "--dialect", "hive").assertTrouble("both the table");
    sql(file, file).assertTrouble("--dialect");
    sql(file + "#a", "#b", "--dialect", "hive", "--execute").assertTrouble("needs a connection");
  }

  @Test
  void noOptionIsIgnored() {
    sql(database + "#a", "#b", "--left-zone", "UTC").assertTrouble("SQL cannot honour --left-zone");
    sql(database + "#a", "#b", "--quick").assertTrouble("needs --execute");
    sql(database + "#a", "#b", "--execute", "--format", "cells").assertTrouble("table or json");
    sql(database + "#a", "#b", "--execute", "--dialect", "hive").assertTrouble("cannot run");
    sql(database + "#a", "#b", "--execute", "--where", "id = 9").assertTrouble("--allow-empty");
  }

  @Test
  void rowsRechecksAndWritesARepair() throws IOException, SQLException {
    Path script = folder.resolve("fix.sql");

    RowsRun run = RowsRun.of(
        database + "#a", database + "#b", "--recheck", "1ms", "--fix-left", script.toString());
    execute(Files.readString(script));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("the recheck dropped 0 rows in flight");
    assertThat(RowsRun.of(database + "#a", database + "#b", "--recheck", "1h").status())
        .isZero();
    RowsRun.of(database + "#a", database + "#b", "--recheck", "5").assertTrouble("a span like");
  }
}
