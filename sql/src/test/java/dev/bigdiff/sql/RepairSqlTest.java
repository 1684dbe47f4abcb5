package dev.bigdiff.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.Spelling;
import dev.bigdiff.core.Tolerance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RepairSqlTest {
  @TempDir
  Path folder;

  private Path script() {
    return folder.resolve("fix.sql");
  }

  private static RowDiff diff(String left, String right) {
    return RowDiff.of(RowSource.of(left), RowSource.of(right));
  }

  private String csv(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "t", ".csv"), text).toString();
  }

  private void assertRepairs(Server server, Side side, Supplier<RowDiff> diff) throws IOException {
    assertThat(diff.get()
            .sendTo(RepairSql.fix(side, script(), Limits.defaults()))
            .run()
            .counts()
            .differences())
        .isPositive();
    Client.Outcome applied = Client.run(server, script(), false);
    assertThat(applied.status())
        .as("%s%n%s", applied.output(), Files.readString(script()))
        .isZero();
    assertThat(diff.get().run().examples()).as(Files.readString(script())).isEmpty();
  }

  private void assertRepairs(Server server, String left, String right) throws IOException {
    assertRepairs(server, Side.RIGHT, () -> diff(left, right).key("k"));
  }

  private void assertRefused(RowDiff diff, String message) throws IOException {
    Files.writeString(script(), "earlier");
    assertThatThrownBy(() -> diff.sendTo(RepairSql.fixRight(script())).run())
        .isInstanceOf(BigDiffException.class)
        .hasMessageContaining(message);
    assertThat(script()).hasContent("earlier");
  }

  /** Each value is inserted, deleted, and both the old and the new value of an update. */
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      POSTGRESQL | float8        | 0 ; 0.30000000000000004 ; 'NaN' ; '-Infinity' ; 5e-324
      POSTGRESQL | real          | 0.1 ; 1234568 ; 3.4e38
      POSTGRESQL | numeric       | -5.00 ; 'NaN' ; 1e40
      POSTGRESQL | money         | 1234.5 ; -1
      POSTGRESQL | text          | '' ; E'a\\\\b\\n\\\\! echo :x $$ ''' ; '中' ; '中\\' ; U&'\\202e😀'
      POSTGRESQL | char(3)       | 'a' ; ''
      POSTGRESQL | bytea         | '\\x00ff27' ; ''
      POSTGRESQL | boolean       | true ; false
      POSTGRESQL | timestamptz   | '2024-01-31 08:00:00.5+08' ; 'infinity' ; '0044-03-15 12:00+00 BC' ; '12024-01-01'
      POSTGRESQL | timestamp(3)  | '2024-01-02 08:00:00.123' ; '-infinity'
      POSTGRESQL | date          | '2024-01-02' ; '0044-03-15 BC'
      POSTGRESQL | time          | '24:00' ; '08:00:00.000001'
      POSTGRESQL | interval      | '-1 day 30 hours' ; '1 mon'
      POSTGRESQL | json          | '{"a": "\\n", "b":1}' ; '"x"' ; 'null'
      POSTGRESQL | jsonb         | '{"b": 1.50, "a": []}' ; '""' ; '"7"'
      POSTGRESQL | text[]        | '{a,NULL,"b c"}' ; '{}'
      POSTGRESQL | inet          | '10.0.0.1' ; '10.0.0.0/8'
      POSTGRESQL | point         | '(0.1,2)' ; '(1,1)'
      POSTGRESQL | uuid          | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'
      MARIADB    | double        | 0 ; 0.30000000000000004e0 ; 1e308 ; 5e-324
      MARIADB    | float         | 0.1 ; 1234567 ; 1234568
      MARIADB    | double(10,2)  | 1.25 ; 0.1
      MARIADB    | decimal(40,20) | -5 ; 0.00000000000000000001
      MARIADB    | bigint unsigned | 18446744073709551615 ; 18446744073709551614
      MARIADB    | varchar(40)   | '' ; 'a\\\\b\\n\\\\! echo;''' ; 'a' ; 'A' ; 'a ' ; '中' ; '中\\\\' ; '😀\\0'
      MARIADB    | varchar(9) character set latin1 | 'é' ; 'É' ; 'é\\n'
      MARIADB    | char(3)       | 'a' ; ''
      MARIADB    | enum('2','1') | '1' ; '2'
      MARIADB    | varbinary(9)  | x'00ff27' ; ''
      MARIADB    | binary(3)     | x'00' ; x'ff'
      MARIADB    | point         | point(1, 2) ; point(0.1, 0)
      MARIADB    | bit(9)        | 257 ; 0
      MARIADB    | bit(1)        | 1 ; 0
      MARIADB    | tinyint(1)    | 2 ; 1 ; 0
      MARIADB    | year          | 2024 ; 0
      MARIADB    | date          | '0000-00-00' ; '2024-01-02'
      MARIADB    | datetime(3)   | '2024-01-31 08:00:00.120' ; '0000-00-00'
      MARIADB    | timestamp(6)  | '2024-01-31 08:00:00.25' ; '0000-00-00'
      MARIADB    | time(2)       | '-30:00:00.5' ; '838:59:59'
      MARIADB    | json          | '{"b": 1, "a": "\\\\n"}' ; '"x"'
      SQLITE     | real          | 0 ; 0.30000000000000004 ; 9e999 ; 5e-324 ; 1.7976931348623157e308 ; 'x'
      SQLITE     | integer       | -9223372036854775808 ; 'seven' ; 1.5
      SQLITE     | text collate nocase | '' ; 'a' ; 'A' ; '007' ; printf('a\\b%s.shell echo', char(13, 10)) ; char(97, 0, 98) ; CAST(x'ff41' AS TEXT)
      SQLITE     | text          | replace(hex(zeroblob(2000)), '0', char(10, 39)) ; x'00ff'
      SQLITE     | blob          | x'00ff27' ; x'' ; 'text'
      SQLITE     | ~~            | 1 ; 1.5 ; '007' ; 'a'
      SQLITE     | datetime      | '2024-01-31T08:00:00Z' ; '2024-01-31 09:00' ; 1706688000
      SQLITE     | boolean       | 1 ; 0
      """)
  void awkwardValuesSurviveAnAwkwardClient(Server server, String type, String list)
      throws IOException {
    List<String> values = new ArrayList<>(List.of(list.split(" ; ")));
    values.add("NULL");
    List<String> left = new ArrayList<>();
    List<String> right = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      left.addAll(List.of(i + ", " + values.get(i), (100 + i) + ", " + values.get(i)));
      right.addAll(List.of(
          i + ", " + values.get((i + 1) % values.size()), (200 + i) + ", " + values.get(i)));
    }
    String columns = "k int PRIMARY KEY, v " + type + " NULL";

    assertRepairs(
        server,
        server.table(columns, left.toArray(String[]::new)),
        server.table(columns, right.toArray(String[]::new)));
  }

  @ParameterizedTest
  @EnumSource
  void anyDoubleIsWrittenAndFoundExactly(Server server) throws IOException {
    Random random = new Random(6);
    String table = server.table("k int PRIMARY KEY, v double precision");
    for (int round = 0; round < 2; round++) {
      StringBuilder rows = new StringBuilder("k,v\n");
      for (int k = 0; k < 400; k++) {
        double value = k % 2 == 0
            ? Double.longBitsToDouble(random.nextLong() & ~(1L << 52))
            : random.nextInt() / 1e6;
        rows.append(k).append(',').append(value).append('\n');
      }
      assertRepairs(server, csv(rows.toString()), table);
    }
  }

  @ParameterizedTest
  @EnumSource
  void valuesCrossEngines(Server server) throws IOException {
    String source = Server.POSTGRESQL.table(
        "k int, b boolean, f real, t timestamptz, d date, u uuid, j jsonb, x bytea, n numeric",
        "1, true, 0.1, '2024-01-31 08:00:00.5+08', '2024-01-02', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{\"a\": 1}', '\\x00ff27', 7.50");
    String binary = server == Server.POSTGRESQL ? "bytea" : "blob";
    String table = server.table(
        "k bigint, b int, f double precision, t timestamp(3) NULL, d timestamp NULL, u " + binary
            + ", j text, x " + binary + ", n varchar(9)");

    assertRepairs(server, Side.LEFT, () -> diff(table, source).key("k"));
  }

  @ParameterizedTest
  @EnumSource
  void valuesReadUnderRulesAreWrittenAsWhatTheyMean(Server server) throws IOException {
    String file =
        csv("k;amount;at;note;seen;name\n1;1.234,5;03.04.2024 08:00;NA;05.04.2024 00:30;\n");
    String table = server.table(
        "k int PRIMARY KEY, amount decimal(8,2), at %1$s, note text, seen %1$s, name varchar(9) NOT NULL"
            .formatted(server == Server.MARIADB ? "datetime" : "timestamp"));

    assertRepairs(
        server,
        Side.RIGHT,
        () -> diff(file, table)
            .ignore("seen")
            .spelling(Side.LEFT, Spelling.nullAs("NA"), "note")
            .spelling(
                Side.LEFT,
                Spelling.decimalComma()
                    .plus(Spelling.dateFormat("dmy"))
                    .plus(Spelling.inZone(ZoneId.of("Europe/Berlin"))))
            .spelling(Side.RIGHT, Spelling.inZone(ZoneId.of("+08:00")), "at"));

    assertThat(
            server.value(
                "SELECT count(*) FROM " + Server.nameIn(table)
                    + " WHERE amount = 1234.5 AND at = '2024-04-03 14:00:00' AND note IS NULL AND seen = '2024-04-04 22:30:00' AND name = ''"))
        .isEqualTo("1");
  }

  @Test
  void aTablesOwnSpellingIsKept() throws IOException {
    String table = Server.SQLITE.table("k int, at int, amount text");
    String file = csv("k,at,amount\n1,2024-01-31 08:00:00,1.234\n");

    assertRepairs(
        Server.SQLITE,
        Side.RIGHT,
        () -> diff(file, table)
            .key("k")
            .spelling(Side.RIGHT, Spelling.dateFormat("epoch-ms"), "at")
            .spelling(Side.RIGHT, Spelling.decimalComma(), "amount"));

    assertThat(Server.SQLITE.value("SELECT at || ' ' || amount FROM " + Server.nameIn(table)))
        .isEqualTo("1706688000000 1,234");
  }

  @ParameterizedTest
  @EnumSource
  void aCaseBlindKeyWithNoIndexLosesOneRowAlone(Server server) throws IOException {
    if (server == Server.POSTGRESQL) {
      server.execute(
          "CREATE COLLATION IF NOT EXISTS blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
    }
    String column = "k varchar(9)"
        + switch (server) {
          case POSTGRESQL -> " COLLATE blind";
          case MARIADB -> " COLLATE utf8mb4_general_ci";
          case SQLITE -> " COLLATE NOCASE";
        };

    assertRepairs(
        server,
        server.table(column, "'A'", "'a '", "'B'", "NULL"),
        server.table(column, "'a'", "'A'", "'a '", "'b'"));
  }

  @ParameterizedTest
  @EnumSource
  void aLaterWriteFailsTheWholeScriptInAnyClient(Server server) {
    String left =
        server.table("k int, v varchar(9)", "1, 'new'", "2, 'new'", "4, 'new'", "5, 'new'");
    List<String> writes = List.of(
        "UPDATE %s SET v = 'OLD' WHERE k = 2",
        "UPDATE %s SET v = 'old ' WHERE k = 3",
        "DELETE FROM %s WHERE k = 2",
        "INSERT INTO %s VALUES (4, 'later')");
    for (int i = 0; i < 2 * writes.size(); i++) {
      boolean heedless = i % 2 == 0;
      String constraint =
          i == 6 ? " PRIMARY KEY" + (server == Server.SQLITE ? " ON CONFLICT REPLACE" : "") : "";
      String right =
          server.table("k int" + constraint + ", v varchar(9)", "1, 'old'", "2, 'old'", "3, 'old'");
      diff(left, right).key("k").sendTo(RepairSql.fixRight(script())).run();
      server.execute(writes.get(i / 2).formatted(Server.nameIn(right)));
      List<List<String>> before = StreamingTest.rowsOf(Database.at(right));

      Client.Outcome applied = Client.run(server, script(), heedless);

      assertThat(applied.output()).contains("nothing was repaired");
      assertThat(heedless || applied.status() != 0).isTrue();
      assertThat(StreamingTest.rowsOf(Database.at(right)))
          .containsExactlyInAnyOrderElementsOf(before);
    }
  }

  @Test
  void nothingRunsOnceSqliteHasRolledBack() throws IOException {
    String table = Server.SQLITE.table("k int PRIMARY KEY");
    Server.SQLITE.execute("CREATE TRIGGER no_two BEFORE INSERT ON " + Server.nameIn(table)
        + " WHEN new.k = 2 BEGIN SELECT RAISE(ROLLBACK, 'no'); END");
    diff(csv("k\n1\n2\n3\n"), table).sendTo(RepairSql.fixRight(script())).run();

    assertThat(Client.run(Server.SQLITE, script(), true).status()).isNotZero();
    assertThat(StreamingTest.rowsOf(Database.at(table))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void uniqueValuesMayMoveBetweenRows(Server server) throws IOException {
    Random random = new Random(7);
    String columns =
        "k int PRIMARY KEY, a int NOT NULL UNIQUE, b varchar(8) NOT NULL UNIQUE, c int UNIQUE, d date NOT NULL UNIQUE";
    String[] tables = new String[2];
    for (int side = 0; side < 2; side++) {
      List<List<Integer>> shuffled = new ArrayList<>();
      for (int column = 0; column < 5; column++) {
        shuffled.add(new ArrayList<>(IntStream.range(10, 29).boxed().toList()));
        Collections.shuffle(shuffled.get(column), random);
      }
      tables[side] = server.table(
          columns,
          IntStream.range(0, 17)
              .mapToObj(row -> "%d, %d, 'b%d', %d, '2024-01-%d'"
                  .formatted(shuffled.stream().map(values -> values.get(row)).toArray()))
              .toArray(String[]::new));
    }

    assertRepairs(server, tables[0], tables[1]);
  }

  @ParameterizedTest
  @EnumSource
  void theDatabaseFillsWhatItGenerates(Server server) throws IOException {
    String file = csv("k,n,twice,at\n0,1,2,2024-01-01\n1,5,10,2024-01-01\n");
    String table = server.table(switch (server) {
          case POSTGRESQL -> "k int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, at timestamp";
          case MARIADB ->
            "k int AUTO_INCREMENT PRIMARY KEY, at timestamp NULL ON UPDATE CURRENT_TIMESTAMP";
          case SQLITE -> "k integer PRIMARY KEY, at timestamp";
        }
        + ", n int, twice int GENERATED ALWAYS AS (2 * n) STORED, own int NOT NULL DEFAULT 7");
    server.execute("INSERT INTO " + Server.nameIn(table) + " (n, at) VALUES (4, '2024-01-01')");

    assertRepairs(server, file, table);
    assertRefused(diff(csv("k,n,twice\n0,1,3\n"), table), "the database generates it");
  }

  @ParameterizedTest
  @EnumSource
  void aFilterKeepsOtherPartitionsSafe(Server server) throws IOException {
    String file = csv("k,v\n1,new\n2,new\n");
    String table = server.table(
        "dt int DEFAULT 2, k int, v text",
        "1, 1, 'old'",
        "1, 2, 'old'",
        "1, 3, 'old'",
        "2, 1, 'old'",
        "2, 3, 'old'");

    assertRepairs(
        server,
        Side.RIGHT,
        () -> RowDiff.of(RowSource.of(file), Database.at(table).where("dt = 2 -- today"))
            .key("k")
            .ignore("dt"));

    assertThat(server.value(
            "SELECT count(*) FROM " + Server.nameIn(table) + " WHERE dt = 1 AND v = 'old'"))
        .isEqualTo("3");
  }

  @ParameterizedTest
  @EnumSource
  void oddNamesAreQuoted(Server server) throws IOException {
    String quote = server == Server.MARIADB ? "`" : "\"";
    server.execute("CREATE TABLE \"order; 名\" (k int, \"it's :x; 名\" text)".replace("\"", quote));

    assertRepairs(
        server, csv("k,it's :x; 名\n1,a;b`c\n2,-- d\n"), server.location() + "#\"order; 名\"");
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, CASCADE",
    "POSTGRESQL, SET NULL",
    "MARIADB, CASCADE",
    "MARIADB, SET NULL",
    "SQLITE, CASCADE"
  })
  void aDeleteReachesNoOtherRowOfItsTable(Server server, String action) throws IOException {
    String name = "staff" + action.length();
    server.execute(
        "CREATE TABLE " + name + " (k int PRIMARY KEY, boss int, FOREIGN KEY (boss) REFERENCES "
            + name + (server == Server.SQLITE ? "" : " (k)") + " ON DELETE " + action + ")",
        "INSERT INTO " + name + " VALUES (1, NULL), (2, 1), (3, 3)");
    String table = server.location() + "#" + name;

    diff(csv("k,boss\n2,1\n3,3\n"), table).sendTo(RepairSql.fixRight(script())).run();
    if (server == Server.SQLITE) {
      Files.writeString(script(), "PRAGMA foreign_keys = ON;\n" + Files.readString(script()));
    }

    assertThat(Client.run(server, script(), false).output()).contains("nothing was repaired");
    assertThat(server.rows("SELECT * FROM " + name + " ORDER BY k"))
        .containsExactly("'1', NULL", "'2', '1'", "'3', '3'");
    assertRepairs(server, csv("k,boss\n1,\n"), table);
  }

  @ParameterizedTest
  @EnumSource(Server.class)
  void rowsThatReferToOneAnotherAreRepairedInAnOrderThatTheirKeyAllows(Server server)
      throws IOException {
    for (String rule : List.of("", " ON DELETE CASCADE")) {
      String table = Staff.before(server, rule);
      assertRepairs(server, Staff.after(server), table);
      assertThat(Files.readString(script())).contains("4 deletes, 2 updates and 4 inserts");
    }
  }

  @Test
  void anEnumOrSetTakesOnlyWhatItWouldKeep() throws IOException {
    Server server = Server.MARIADB;
    String table =
        server.table("k int PRIMARY KEY, e enum('New', 'it''s (a\\\\b)', '😀'), s set('x', 'Y')");

    for (String values : List.of("1,x", "new,x", "New,\"Y,x\"", "New,3")) {
      assertRefused(diff(csv("k,e,s\n1," + values + "\n"), table), "cannot hold");
    }
    assertRepairs(server, csv("k,e,s\n1,New,\"x,Y\"\n2,it's (a\\b),Y\n3,😀,\n"), table);
  }

  @Test
  void whatCannotBeRepairedIsRefused() throws IOException {
    Server server = Server.MARIADB;
    String file = csv("k,v\n1,1.23\n");
    String narrow = server.table("k int PRIMARY KEY, v decimal(5,0)");
    server.execute("CREATE VIEW seen AS SELECT * FROM " + Server.nameIn(narrow));
    server.execute("CREATE TABLE lax (k int PRIMARY KEY, v text) ENGINE MyISAM");

    assertRefused(diff(file, narrow), "is decimal(5,0) and cannot hold '1.23'");
    assertRefused(diff(file, server.table("k int PRIMARY KEY, v varchar(3)")), "cannot hold");
    assertRefused(
        diff(csv("k,v\n1,2024-01-01 00:00:00.5\n"), server.table("k int PRIMARY KEY, v datetime")),
        "cannot hold");
    assertRefused(
        diff(csv("k,v\n1,\n"), server.table("k int PRIMARY KEY, v int NOT NULL")), "NOT NULL");
    assertRefused(
        diff(file, server.table("k int PRIMARY KEY, v text, w int NOT NULL")), "no column 'w'");
    assertRefused(diff(narrow, file), "is not one");
    assertRefused(diff(file, server.table("k int, v text")), "give --key");
    assertRefused(
        diff(file, server.table("k int, v text", "2, 'a'", "2, 'b'")).key("k"),
        "right has 1 repeated key");
    assertRefused(diff(csv("k,v\n1,1\n1,2\n"), narrow), "left has 1 repeated key");
    assertRefused(diff(file, server.location() + "#seen").key("k"), "is a view");
    assertRefused(diff(file, server.location() + "#lax"), "no transactions");
    assertRefused(
        RowDiff.of(RowSource.of(file), Database.at(server.location()).query("SELECT 1 AS k"))
            .key("k"),
        "not a query");
    assertThatThrownBy(
            () -> diff(file, narrow).sendTo(RepairSql.fixRight(Path.of(file))).run())
        .hasMessageContaining("would alter the input");

    assertRepairs(
        server, Side.RIGHT, () -> diff(file, narrow).tolerance(Tolerance.absolute(0.5), "v"));
  }
}
