package dev.bigdiff.sql;

import static dev.bigdiff.sql.Server.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.base.Limits;
import dev.bigdiff.core.ColumnType;
import dev.bigdiff.core.Counts;
import dev.bigdiff.core.Plan;
import dev.bigdiff.core.RemovalLimit;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.Summary;
import dev.bigdiff.core.apply.Apply;
import dev.bigdiff.formats.ChangeFolder;
import dev.bigdiff.formats.Outputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SQLite's columns without a type, in which each value has its own. */
class UntypedColumnsTest {
  private static final List<String> VALUES = List.of(
      "10",
      "'10'",
      "x'10'",
      "-1.5",
      "'-1.5'",
      "x'6869'",
      "'6869'",
      "'hi'",
      "x'ab'",
      "'ab'",
      "''",
      "x''",
      "NULL",
      "'\"10\"'",
      "'{\"blob\":\"10\"}'",
      "9e999",
      "'Infinity'",
      "'é''\\' || char(10)");

  @TempDir
  Path folder;

  private static String table(String... rows) {
    return SQLITE.table("k int PRIMARY KEY, v", rows);
  }

  private static RowDiff diff(String left, String right) {
    return RowDiff.of(Database.at(left), Database.at(right));
  }

  private static List<String> stored(String table) {
    return SQLITE.rows("SELECT k, quote(v) FROM " + Server.nameIn(table) + " ORDER BY k");
  }

  /** Against the other side's table, each value meets each. */
  private static String everyPair(Side side) {
    List<String> rows = new ArrayList<>();
    for (int k = 0; k < VALUES.size() * VALUES.size(); k++) {
      rows.add(k + ", " + VALUES.get(side == Side.LEFT ? k / VALUES.size() : k % VALUES.size()));
    }
    return table(rows.toArray(new String[0]));
  }

  @Test
  void aValueEqualsOnlyItselfEvenWhereItIsAlone() {
    List<String> tables = VALUES.stream().map(value -> table("1, " + value)).toList();
    for (String left : tables) {
      for (String right : tables) {
        assertThat(diff(left, right).run().equal())
            .as("%s against %s", stored(left), stored(right))
            .isEqualTo(left.equals(right));
      }
    }
  }

  @Test
  void validationSqlAndARecheckAgree() {
    String left = everyPair(Side.LEFT);
    String right = everyPair(Side.RIGHT);
    assertThat(diff(left, right).run().counts().unchanged()).isEqualTo(VALUES.size());
    assertThat(diff(left, right).recheck(Duration.ofMillis(1)).run().counts().unchanged())
        .isEqualTo(VALUES.size());
    assertThat(ValidationSql.of(diff(left, right)).execute().counts().unchanged())
        .isEqualTo(VALUES.size());
  }

  @Test
  void changesAndRepairsKeepEachValuesType() {
    String right = everyPair(Side.RIGHT);
    String applied = everyPair(Side.LEFT);
    String repaired = everyPair(Side.LEFT);
    Path changes = folder.resolve("changes");
    Path script = folder.resolve("fix.sql");
    diff(repaired, right)
        .sendTo(Outputs.folder(changes))
        .sendTo(RepairSql.fix(Side.LEFT, script, Limits.defaults()))
        .run();

    Apply.of(Database.at(applied), ChangeFolder.read(changes))
        .maxRemoved(RemovalLimit.NONE)
        .run();
    Client.run(SQLITE, script, false);

    assertThat(stored(applied)).isEqualTo(stored(right));
    assertThat(stored(repaired)).isEqualTo(stored(right));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      ~~      | x'0010'     | integer | 10
      ~~      | x'1e02'     | real    | 100.0
      ~~      | x'20240131' | date    | '2024-01-31'
      integer | x'10'       | integer | 10
      date    | x'20240131' | date    | '2024-01-31'
      blob    | x'10'       | blob    | 10
      blob    | x'10'       | ~~      | 10
      """)
  void aBlobNeverPassesForANumberOrDate(String type, String blob, String otherType, String value) {
    String other = SQLITE.table("k int PRIMARY KEY, v " + otherType, "1, " + value, "2, " + value);
    String blobs = SQLITE.table("k int PRIMARY KEY, v " + type, "1, " + blob, "2, " + value);
    Path script = folder.resolve("fix.sql");

    assertThat(diff(other, blobs).recheck(Duration.ofMillis(1)).run().counts())
        .isEqualTo(new Counts(2, 2, 0, 0, 1, 1));
    assertThat(diff(blobs, other)
            .sendTo(RepairSql.fix(Side.LEFT, script, Limits.defaults()))
            .run()
            .counts())
        .isEqualTo(new Counts(2, 2, 0, 0, 1, 1));
    assertThat(Client.run(SQLITE, script, false).status()).isZero();
    assertThat(diff(blobs, other).run().equal()).isTrue();
  }

  @Test
  void theSummarySaysThatANumberWasReadAsText() {
    Summary summary = diff(table("1, 10"), SQLITE.table("k int PRIMARY KEY, v text", "1, '10'"))
        .run();

    assertThat(summary.equal()).isTrue();
    assertThat(summary.source(Side.LEFT).reading()).containsEntry("untyped and read as text", "v");
    assertThat(summary.plan().redeclared())
        .containsExactly(new Plan.Redeclared("v", "untyped", "text"));
  }

  @Test
  void textIsStillTheWayToMeetAFileOrToAcceptIt() throws IOException {
    String numbers = table("1, 10");
    Path file = Files.writeString(folder.resolve("t.csv"), "k,v\n1,10\n");
    assertThat(RowDiff.of(Database.at(numbers), RowSource.of(file)).run().equal())
        .isTrue();
    assertThat(diff(numbers, table("1, '10'")).type("v", ColumnType.TEXT).run().equal())
        .isTrue();
  }
}
