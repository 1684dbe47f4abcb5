package dev.bigdiff.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.Limits;
import dev.bigdiff.core.Change;
import dev.bigdiff.core.ColumnType;
import dev.bigdiff.core.Counts;
import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.Snapshot;
import dev.bigdiff.core.Summary;
import dev.bigdiff.core.Transfer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotSumsTest {
  private static final int ROWS = 1000;

  @TempDir
  Path folder;

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      POSTGRESQL | bigint          | %d - 500                        | k
      POSTGRESQL | bigint          | -9223372036854775807 - 1 + %d * 1000 | k
      POSTGRESQL | text            | 'Zoë,%d'                        | k
      POSTGRESQL | char(9)         | 'a%d'                           | k,j
      POSTGRESQL | uuid            | md5('%d')::uuid                 | k
      POSTGRESQL | timestamp       | timestamp '2024-01-01' + %d * interval '0.25 s' | k
      MARIADB    | bigint          | %d - 500                        | k
      MARIADB    | bigint unsigned | 18446744073709551615 - %d       | k
      MARIADB    | varchar(20) character set latin1 | 'Zoë,%d'       | k
      MARIADB    | date            | '2024-01-01' + interval %d day  | j,k
      MARIADB    | datetime(3)     | '2024-01-01' + interval %d * 250000 microsecond | k
      """)
  void fetchesOnlyChangedSegmentsDayAfterDay(
      Server server, String type, String key, String columns) {
    IntFunction<String> keyOf = row -> key.replace("%d", String.valueOf(row));
    String table = server.table(
        "k " + type + ", j int, v varchar(9), n int unique",
        IntStream.range(0, ROWS)
            .mapToObj(i -> (i < 2 ? "NULL" : keyOf.apply(i)) + ", 1, "
                + (i % 2 == 0 ? "''" : "NULL") + ", " + i)
            .toArray(String[]::new));
    String name = Server.nameIn(table);
    RowSource source = RowSource.of(table, ReadOptions.DEFAULTS.with("segment-rows", "10"));
    Snapshot.of(source).key(columns.split(",")).write(day(0));
    assertThat(transfer(step(0, source)).rows()).isZero();

    server.execute(
        "UPDATE " + name + " SET v = NULL WHERE n IN (0, 300)",
        "DELETE FROM " + name + " WHERE n = 600",
        "INSERT INTO " + name + " VALUES (" + keyOf.apply(9000) + ", 1, 'new', 9000)");
    Summary changed = step(1, source);
    assertThat(changed.counts()).isEqualTo(new Counts(ROWS, ROWS, 1, 1, 2, ROWS - 3));
    assertThat(transfer(changed).byChecksum()).isTrue();
    assertThat(transfer(changed).rows()).isBetween(3L, 120L);

    assertThat(transfer(step(2, source)).rows()).isZero();
    RowSource streamed = RowSource.of(table, ReadOptions.DEFAULTS.with("strategy", "stream"));
    assertThat(RowDiff.of(RowSource.of(day(3)), streamed).run().equal()).isTrue();
    assertThat(RowDiff.of(source, RowSource.of(day(0))).run().counts()).isEqualTo(changed.counts());
  }

  @Test
  void streamsWhereTheSumsAreOfOtherTypesOrAnotherEngine() {
    String[] rows = {"1, 7.5", "2, NULL"};
    String table = Server.POSTGRESQL.table("id int primary key, v numeric(5,2)", rows);
    Snapshot.of(RowSource.of(table)).write(day(0));
    int today = 0;
    for (Server server : new Server[] {Server.MARIADB, Server.POSTGRESQL, Server.SQLITE}) {
      Summary summary =
          step(today++, RowSource.of(server.table("id bigint primary key, v decimal(9,4)", rows)));
      assertThat(summary.equal()).isTrue();
      assertThat(transfer(summary).byChecksum()).isFalse();
    }
  }

  @Test
  void keysStayAsLoadedWhetherOrNotTheirSegmentsAreSent() {
    String table = Server.POSTGRESQL.table(
        "k int, name text, v int",
        IntStream.range(0, ROWS).mapToObj(k -> k + ", 'Ab', 0").toArray(String[]::new));
    RowSource source = RowSource.of(table, ReadOptions.DEFAULTS.with("segment-rows", "10"));
    Snapshot.of(source).key("k", "name").rules(diff -> diff.ignoreCase("name")).write(day(0));
    Server.POSTGRESQL.execute(
        "UPDATE " + Server.nameIn(table) + " SET name = 'AB', v = k % 2 WHERE k IN (4, 5)");
    assertThat(transfer(step(0, source)).rows()).isLessThan(100);
    assertThat(transfer(step(1, source)).rows()).isZero();
    assertThat(removedOnceEmptied(table, 2, "name")).hasSize(ROWS).containsOnly("Ab");
  }

  @Test
  void aKeyThatTheServerSpellsOtherwiseIsStillFound() throws IOException {
    String id = "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11";
    Path file = Files.writeString(folder.resolve("first.csv"), "k\n" + id + "\n");
    Snapshot.of(RowSource.of(file))
        .key("k")
        .rules(diff -> diff.type("k", ColumnType.UUID))
        .write(day(0));
    String table = Server.POSTGRESQL.table("k uuid primary key", "'" + id + "'");
    assertThat(step(0, RowSource.of(table)).equal()).isTrue();
    assertThat(step(1, RowSource.of(table)).equal()).isTrue();
    assertThat(removedOnceEmptied(table, 2, "k")).containsExactly(id);
  }

  private List<String> removedOnceEmptied(String table, int from, String column) {
    Server.POSTGRESQL.execute("DELETE FROM " + Server.nameIn(table));
    List<String> removed = new ArrayList<>();
    RowDiff.of(RowSource.of(day(from)), RowSource.of(table))
        .onChange(
            change -> removed.add(String.valueOf(((Change.Removed) change).row().get(column))))
        .run();
    return removed;
  }

  @Test
  void cutsAGrownTableAnew() {
    String table = Server.POSTGRESQL.table("id int primary key");
    RowSource source = RowSource.of(table);
    Snapshot.of(source).write(day(0));
    Server.POSTGRESQL.execute(
        "INSERT INTO " + Server.nameIn(table) + " SELECT generate_series(1, 9000)");
    assertThat(step(0, source).counts().added()).isEqualTo(9000);
    assertThat(transfer(step(1, source)).reason()).contains("outgrown");
    assertThat(transfer(step(2, source)).segments()).isGreaterThan(40);
  }

  @Test
  void aFilterIsNeitherForgottenNorRunFromTheFile() {
    String table = Server.SQLITE.table("id int primary key", "1", "2");
    RowSource filtered = RowSource.of(table, ReadOptions.DEFAULTS.with("where", "id > 1"));
    Snapshot.of(filtered).write(day(0));
    assertThat(step(0, filtered).equal()).isTrue();
    assertThatThrownBy(() -> step(1, RowSource.of(table)))
        .hasMessageContaining("--where \"id > 1\"");
  }

  @Test
  void repairNeedsValues() {
    RowSource table = RowSource.of(Server.SQLITE.table("id int primary key", "1"));
    Snapshot.of(table).write(day(0));
    RowDiff diff = RowDiff.of(RowSource.of(day(0)), table)
        .sendTo(RepairSql.fix(Side.RIGHT, folder.resolve("fix.sql"), Limits.defaults()));
    assertThatThrownBy(diff::run).hasMessageContaining("needs the values of both sides");
  }

  private Summary step(int from, RowSource source) {
    return RowDiff.of(RowSource.of(day(from)), source)
        .saveSnapshot(day(from + 1))
        .run();
  }

  private Path day(int number) {
    return folder.resolve("day" + number + ".snap");
  }

  private static Transfer transfer(Summary summary) {
    return summary.right().transfer().orElseThrow();
  }
}
