package dev.bigdiff.spark;

import static org.apache.spark.sql.functions.rand;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.Change;
import dev.bigdiff.core.ColumnType;
import dev.bigdiff.core.Counts;
import dev.bigdiff.core.Duplicates;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.Summary;
import dev.bigdiff.formats.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API, on typed rows. */
class DatasetsTest {
  /** A column's name, two values that differ as little as they can, and the first as text. */
  private static final String[][] VALUES = {
    {"flag", "true", "false", "true"},
    {"tiny", "-1Y", "1Y", "-1"},
    {"small", "256S", "0S", "256"},
    {"whole", "1", "-1", "1"},
    {"big", "4294967297L", "1L", "4294967297"},
    {"money", "5.00BD", "-5.00BD", "5.00"},
    {
      "huge",
      "10000000000000000000001.5BD",
      "10000000000000000000002.5BD",
      "10000000000000000000001.5"
    },
    {"single", "1234567F", "1234568F", "1234567.0"},
    {"twice", "2.0E-3D", "0.0020000000000000005D", "0.002"},
    {"words", "'ab '", "'ab'", "ab "},
    {"blind", "'a' COLLATE UTF8_LCASE", "'A' COLLATE UTF8_LCASE", "a"},
    {"bytes", "X'00FF'", "X'00FE'", "00ff"},
    {"day", "DATE'1500-01-01'", "DATE'1500-01-02'", "1500-01-01"},
    {
      "instant",
      "TIMESTAMP'1969-12-31 23:59:59.000001Z'",
      "TIMESTAMP'1969-12-31 23:59:59.000002Z'",
      "1969-12-31 23:59:59.000001Z"
    },
    {
      "clock",
      "TIMESTAMP_NTZ'2024-01-31 08:00:00'",
      "TIMESTAMP_NTZ'2024-01-31 08:00:00.1'",
      "2024-01-31 08:00:00"
    },
    {
      "span",
      "INTERVAL '-30:00:00.5' HOUR TO SECOND",
      "INTERVAL '30:00:00.5' HOUR TO SECOND",
      "-30:00:00.5"
    },
    {"months", "INTERVAL '14' MONTH", "INTERVAL '15' MONTH", "P1Y2M"},
    {"list", "array('a\"', NULL)", "array(NULL, 'a\"')", "[\"a\\\"\",null]"},
    {"pairs", "map(1, double('NaN'))", "map(1, 0D)", "{\"1\":\"NaN\"}"},
    {
      "record",
      "named_struct('a', X'01', 'b', array(1))",
      "named_struct('a', X'01', 'b', array(1, 1))",
      "{\"a\":\"01\",\"b\":[1]}"
    },
    {"any", "parse_json('{\"a\":1}')", "parse_json('{\"a\":\"1\"}')", "{\"a\":1}"},
  };

  private final SparkSession spark = LocalSpark.session();

  @TempDir
  Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void seesTheLeastChangeOfEachTypeAndGivesValuesBackAsTheyWere(boolean stored) {
    Dataset<Row> left = stored(
        spark.range(2 * VALUES.length + 1).selectExpr(columns((i, value) -> value[1])),
        stored,
        "left");
    Dataset<Row> right = stored(
        spark
            .range(2 * VALUES.length + 1)
            .selectExpr(
                columns((i, value) -> "CASE id WHEN %d THEN %s WHEN %d THEN NULL ELSE %s END"
                    .formatted(i, value[2], VALUES.length + i, value[1]))),
        stored,
        "right");

    try (SparkResult result = SparkDiff.of(left, right).key("id").run()) {
      assertThat(result.summary().counts().unchanged()).isOne();
      assertThat(result.summary().changedColumns())
          .hasSize(VALUES.length)
          .allSatisfy((name, rows) -> assertThat(rows).isEqualTo(2));
      Change.Changed first = (Change.Changed) result.summary().examples().get(0);
      assertThat(first.before().values().subList(1, VALUES.length + 1))
          .containsExactlyElementsOf(Stream.of(VALUES).map(value -> value[3]).toList());
      assertThat(text(result.changes().select("after.*")))
          .containsExactlyInAnyOrderElementsOf(text(right.where("id < " + 2 * VALUES.length)));
      assertThat(result
              .changes()
              .where("before.id = 4")
              .selectExpr("change", "columns[0]", "size(columns)")
              .first())
          .isEqualTo(RowFactory.create("changed", "big", 1));
    }
  }

  @Test
  void valuesOfEveryLengthComeBackAsTheyWere() {
    Dataset<Row> rows = spark
        .range(256)
        .selectExpr(
            "id",
            "shiftleft(if(id < 128, 1L, -1L), id % 64) ^ if(id % 128 < 64, 0L, -1L) AS whole",
            "if(id % 5 = 0, NULL, array(id)) AS list",
            "repeat('é', id * id % 9000) AS words",
            "NULL AS nothing",
            "element_at(array(-0D, double('NaN'), double('-inf'), 4.9E-324D), int(id % 4) + 1) AS twice",
            "float(twice) AS single",
            "CAST(-999999999999999999 + id AS DECIMAL(18, 0)) AS money");

    try (SparkResult result = SparkDiff.of(rows.limit(0), rows).key("id").run()) {
      assertThat(result.changes().select("after.*").collectAsList())
          .map(Row::toString)
          .containsExactlyInAnyOrderElementsOf(
              rows.collectAsList().stream().map(Row::toString).toList());
    }
  }

  /** So many that their packer is compiled on the way. */
  @Test
  void manyNestedValuesComeBackAsTheyWere() {
    Dataset<Row> rows = spark
        .range(0, 40_000, 1, 1)
        .selectExpr("array(id) AS list", "id", "struct(-id AS n) AS record");

    try (SparkResult result = SparkDiff.of(rows.limit(0), rows).key("id").run()) {
      assertThat(result
              .changes()
              .where("after.list = array(after.id) AND after.record.n = -after.id")
              .count())
          .isEqualTo(40_000);
    }
  }

  @Test
  void valuesThatAreStoredOtherwiseAreEqualInKeysToo() {
    Dataset<Row> left = spark.sql(
        "SELECT 1 AS a, 7.5BD AS b, 0D AS c, map('x', 1, 'y', 2) AS d, DATE'2024-01-31' AS e, 0.1F AS f, 5Y AS g");
    Dataset<Row> right = spark.sql(
        "SELECT '1' AS a, 7.500BD AS b, -0D AS c, map('y', 2, 'x', 1) AS d, TIMESTAMP'2024-01-31 00:00:00Z' AS e, 0.1BD AS f, 5L AS g");

    assertThat(SparkDiff.of(left, right).key("a").run().summary().equal()).isTrue();
    assertThat(SparkDiff.of(left, right).run().summary().equal()).isTrue();
  }

  @Test
  void rowsThatSwapValuesOrMoveBoundariesDiffer() {
    Dataset<Row> left = spark.sql(
        "VALUES (1, 'ab', 'c'), (2, NULL, ''), (3, 'x', 'y'), (NULL, 'p', 'q'), (5, 'a', 'm'), (5, 'b', 'n')");
    Dataset<Row> right = spark.sql(
        "VALUES (1, 'a', 'bc'), (2, '', NULL), (3, 'y', 'x'), (NULL, 'p', 'r'), (5, 'a', 'n'), (5, 'b', 'm')");

    assertThat(SparkDiff.of(left, right).key("col1").run().summary().counts())
        .isEqualTo(new Counts(6, 6, 0, 0, 6, 0));
  }

  @Test
  void tiesForLatestBreakAsOnOneMachine() {
    List<List<Object>> rows = new ArrayList<>();
    for (long id = 0; id < 200; id++) {
      rows.add(List.of(id % 50, 1, id));
    }
    Schema schema = new Schema(
        Stream.of("k", "t", "v")
            .map(name -> new dev.bigdiff.core.Column(name, ColumnType.NUMBER))
            .toList(),
        true,
        true,
        false);
    Dataset<Row> all = spark.range(200).selectExpr("id % 50 AS k", "1 AS t", "id AS v");

    Summary spread = SparkDiff.of(all, all.where("v < 100"))
        .key("k")
        .rules(diff -> diff.duplicates(Duplicates.latest("t")))
        .run()
        .summary();

    assertThat(spread.tally())
        .isEqualTo(RowDiff.of(
                RowSource.ofRows(schema, rows.iterator()),
                RowSource.ofRows(schema, rows.subList(0, 100).iterator()))
            .key("k")
            .duplicates(Duplicates.latest("t"))
            .run()
            .tally());
    assertThat(spread.counts().changed()).isBetween(1L, 49L);
  }

  @Test
  void aHotKeyAndAWhollyChangedTableFinishInLittleMemory() {
    Dataset<Row> left =
        spark.range(0, 150_000, 1, 2).selectExpr("if(id % 2 = 0, -1, id) AS k", "id AS v");

    try (SparkResult result = SparkDiff.of(
            left, left.selectExpr("k", "v + 1000000 AS v").repartition(3))
        .key("k")
        .run()) {
      assertThat(result.summary().counts())
          .isEqualTo(new Counts(150_000, 150_000, 0, 0, 150_000, 0));
      assertThat(result.summary().explanations().all()).singleElement().satisfies(cause -> {
        assertThat(cause.cause()).isEqualTo("offset:+1000000");
        assertThat(cause.count()).isEqualTo(150_000);
      });
      assertThat(result.changes().where("after.v = before.v + 1000000").count()).isEqualTo(150_000);
    }
  }

  /** So many keys on one side only that some share a tag, among pairs and repeats. */
  @Test
  void manyDifferencesOfEachKindAreToldApart() {
    Dataset<Row> left = spark
        .range(0, 240_000, 1, 2)
        .selectExpr("id AS k", "if(id % 3 = 0, NULL, 'x') AS text", "id % 10 * 1.0 AS v");
    Dataset<Row> right = left.selectExpr(
        "if(k < 40000, k, -k) AS k", "if(k % 4 = 0, 'longer than before', text) AS text", "v");
    Dataset<Row> repeats = left.where("k BETWEEN 0 AND 3");

    try (SparkResult result = SparkDiff.of(left.union(repeats), right).key("k").run()) {
      assertThat(result.summary().counts())
          .isEqualTo(new Counts(240_004, 240_000, 200_000, 200_004, 10_000, 30_000));
      assertThat(result
              .changes()
              .where(
                  "before.k = after.k AND before.v = after.v AND after.text = 'longer than before'")
              .count())
          .isEqualTo(10_000);
    }
  }

  /** A part is told the keys that differ or those that do not, and so many of either need its disk. */
  @ParameterizedTest
  @ValueSource(ints = {1, 40, 50, 60, 99})
  void findsJustTheChangedRowsWhateverTheirShare(int percent) {
    Dataset<Row> left = spark.range(0, 100_000, 1, 1).selectExpr("id", "0 AS v");
    // Some of right's parts have only changed rows, some have none, and the last has one.
    Dataset<Row> right = spark
        .range(0, 100_000, 1, 5)
        .selectExpr("id", "if(id < %d OR id = 99999, 1, 0) AS v".formatted(1000 * percent));

    try (SparkResult result = SparkDiff.of(left, right).key("id").run()) {
      long first = 1000L * percent;
      long changed = first + 1;
      assertThat(result.summary().counts())
          .isEqualTo(new Counts(100_000, 100_000, 0, 0, changed, 100_000 - changed));
      assertThat(result.changes().selectExpr("count(*)", "sum(after.id)").first())
          .isEqualTo(RowFactory.create(changed, first * (first - 1) / 2 + 99_999));
    }
  }

  @Test
  void changesComeInOneOrderWhateverThatOfTheRows() {
    List<List<String>> orders = new ArrayList<>();
    for (int seed = 0; seed < 2; seed++) {
      Dataset<Row> left =
          spark.range(0, 50, 1, 1).selectExpr("id", "1 AS v").sortWithinPartitions(rand(seed));
      orders.add(text(SparkDiff.of(left, left.selectExpr("id", "2 AS v"))
          .key("id")
          .run()
          .changes()
          .select("after.id")));
    }

    assertThat(orders.get(0)).hasSize(50).isEqualTo(orders.get(1));
  }

  @Test
  void aComparatorTravelsAndAConsumerIsRefused() {
    Dataset<Row> left = spark.sql("VALUES (1, 'abc'), (2, 'abc')");
    Dataset<Row> right = spark.sql("VALUES (1, 'xyz'), (2, 'xy')");

    assertThat(SparkDiff.of(left, right)
            .key("col1")
            .rules(diff ->
                diff.comparator("col2", (before, after) -> before.length() == after.length()))
            .run()
            .summary()
            .counts())
        .isEqualTo(new Counts(2, 2, 0, 0, 1, 1));
    assertThatThrownBy(() ->
            SparkDiff.of(left, right).rules(diff -> diff.onChange(change -> {})).run())
        .isInstanceOf(BigDiffException.class)
        .hasMessageContaining("the result's dataset");
    assertThatThrownBy(() -> SparkDiff.of(left, right)
            .key("col1")
            .rules(diff -> diff.duplicates(Duplicates.LAST))
            .run())
        .hasMessageContaining("needs rows in an order");
  }

  @Test
  void aDatasetThatDoesNotRepeatIsRefused() {
    Dataset<Row> random =
        spark.range(100).selectExpr("reflect('java.lang.System', 'nanoTime') AS k", "id");

    assertThatThrownBy(() -> SparkDiff.of(random, random).key("k").run())
        .isInstanceOf(BigDiffException.class)
        .hasMessageContaining("gave other rows when it was read again");
  }

  @Test
  void writesParquetThatCorrespondsAndFreesWhatItKept() throws IOException {
    Dataset<Row> left = spark.range(10).selectExpr("id", "id AS v");
    Dataset<Row> right =
        spark.range(1, 10).selectExpr("id", "if(id > 7, 0, id) AS v").orderBy(rand(1));
    Path out = folder.resolve("out");
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    Set<Integer> kept = Set.copyOf(context.getPersistentRDDs().keySet());

    try (SparkResult result = SparkDiff.of(left, right).key("id").run()) {
      result.writeParquet(out.toString());
      assertThat(out.resolve("summary.json")).hasContent(Outputs.json(result.summary()));
    }

    assertThat(context.getPersistentRDDs().keySet()).isSubsetOf(kept);
    assertThat(text(spark.read().parquet(out + "/added"))).isEmpty();
    assertThat(text(spark.read().parquet(out + "/removed"))).containsExactly("[0,0]");
    List<String> before = text(spark.read().parquet(out + "/changed-before"));
    assertThat(before).containsExactlyInAnyOrder("[8,8]", "[9,9]");
    assertThat(text(spark.read().parquet(out + "/changed-after")))
        .isEqualTo(before.stream().map(row -> row.replaceAll("\\d]", "0]")).toList());
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  private Dataset<Row> stored(Dataset<Row> rows, boolean stored, String name) {
    if (!stored) {
      return rows;
    }
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    rows.coalesce(1).write().parquet(folder.resolve(name).toString());
    return spark.read().parquet(folder.resolve(name).toString());
  }

  private static String[] columns(BiFunction<Integer, String[], String> expression) {
    return Stream.concat(
            Stream.of("id"),
            IntStream.range(0, VALUES.length)
                .mapToObj(i -> expression.apply(i, VALUES[i]) + " AS `" + VALUES[i][0] + "`"))
        .toArray(String[]::new);
  }

  private static List<String> text(Dataset<Row> rows) {
    return rows
        .selectExpr(Stream.of(rows.columns())
            .map(name -> "to_json(array(`" + name + "`))")
            .toArray(String[]::new))
        .collectAsList()
        .stream()
        .map(row -> row.mkString("[", ",", "]").replaceAll("\\[(\\d+)]", "$1"))
        .toList();
  }
}
