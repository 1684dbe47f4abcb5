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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Job files, patterns and thresholds. */
class JobsTest {
  @TempDir
  Path folder;

  private void write(String name, String lines) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    RowsRun.write(folder.resolve(name), lines);
  }

  private RowsRun run(String yaml, String... options) throws IOException {
    write("job.yaml", yaml);
    List<String> arguments =
        new ArrayList<>(List.of("run", folder.resolve("job.yaml").toString()));
    arguments.addAll(List.of(options));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(arguments, new Console(out, new PrintStream(err, true, UTF_8), 0, 0, false));
    return new RowsRun(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static List<String> statuses(RowsRun run) throws IOException {
    List<String> statuses = new ArrayList<>();
    run.json()
        .path("comparisons")
        .forEach(one ->
            statuses.add(one.get("name").asText() + " " + one.get("status").asText()));
    return statuses;
  }

  private void sqlite(String file, String... statements) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(file));
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.executeUpdate(sql);
      }
    }
  }

  @BeforeEach
  void writeFolders() throws IOException {
    write("old/a.csv", "id,v,loaded / 1,x,mon / 2,y,mon");
    write("new/A.tsv", "id\tv\tloaded / 1\tx\ttue / 2\ty\ttue");
    write("old/b.csv", "id,v / 1,1.00 / 2,2 / 3,3 / 4,4");
    write("new/b/part-0.csv", "id,v / 1,1.01 / 2,2 / 3,3 / 4,4");
    write("old/broken.csv", "id,v / 1,\"open");
    write("new/broken.csv", "id,v / 1,a");
    write("old/gone.csv", "id / 1");
    write("new/extra.csv", "id / 1");
    write("new/_SUCCESS", "");
  }

  @Test
  void patternsPairFilesAndOneFailureStopsNoOther() throws IOException {
    for (String threads : List.of("1", "4")) {
      RowsRun run = RowsRun.of(
          folder + "/old#*",
          folder + "/new#*",
          "--key",
          "id",
          "--ignore",
          "loaded",
          "--format",
          "json",
          "--threads",
          threads,
          "--out",
          folder + "/out");
      assertThat(statuses(run))
          .containsExactly(
              "a.csv equal",
              "b.csv different",
              "broken.csv trouble",
              "extra.csv only-right",
              "gone.csv only-left");
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).hasLineCount(1).contains("broken.csv: ", "line 2");
      assertThat(folder.resolve("out/b.csv/changed-after.csv")).hasContent("id,v\n1,1.01");
    }
  }

  @Test
  void nearerSettingsOverruleSharedOnes() throws IOException {
    RowsRun run = run("""
        defaults:
          key: [id]
          ignore: loaded
          thresholds: [changed ≤ 25%]
        comparisons:
          - left: old#*
            right: new#*
            except: [broken, gone.csv, ex*]
          - name: strict
            left: old#b*.csv
            right: new#b*
            except: broken
            threshold: []
            for:
              b: {tolerance: {v: 0.01}}
          - {name: whole, left: old/b.csv, right: new/b, no-key: true}
        report: all.xml
        """, "--format", "json");
    assertThat(statuses(run))
        .as(run.err())
        .containsExactly("a.csv equal", "b.csv within", "strict.b.csv equal", "whole different");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json().at("/comparisons/1/notes/0").asText()).isEqualTo("changed 1 (25%) ≤ 25%");
    assertThat(folder.resolve("all.xml")).content().contains("strict.b.csv", "<failure");
  }

  @Test
  void falseTurnsAnyDefaultOffAndSharedRulesLapseWhereTheyCannotApply() throws IOException {
    write("x/_a.csv", "id,v / 1,false");
    write("y/_a.jsonl", "{\"id\":1,\"v\":null}");
    RowsRun run = run("""
        defaults: {null: NA, tolerance: 1, duplicates: 'latest:at', threshold: {added: 0}}
        comparisons:
          - {left: x#*, right: y#*, null: false}
        """, "--format", "json");
    assertThat(statuses(run)).as(run.err()).containsExactly("_a.csv different");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:none://host:1;user=u;password=${pw}", "u/${pw}@host:1/db"})
  void aPasswordOfAnyShapeStaysHidden(String url) throws IOException {
    RowsRun run = run(
        "connections: {db: '" + url + "'} / comparisons: [{left: db#a, right: db#b}]",
        "--set",
        "pw=P@ssZZ");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out() + run.err()).doesNotContain("ssZZ");
  }

  @Test
  void connectionsVariablesAndEveryTableOfTwoDatabases() throws Exception {
    String orders = "CREATE TABLE orders (id INTEGER PRIMARY KEY, dt TEXT, v TEXT)";
    sqlite(
        "old.db",
        orders,
        "INSERT INTO orders VALUES (1, 'it''s', 'a'), (2, '007', 'b')",
        "CREATE TABLE \"../Odd \"\"one\" (a)",
        "CREATE TABLE gone (a)");
    sqlite(
        "new.db",
        orders,
        "INSERT INTO orders VALUES (1, 'it''s', 'a'), (2, '007', 'c')",
        "CREATE TABLE \"../odd \"\"ONE\" (a)");
    String job = """
        variables:
          dt: 007
        connections:
          old: sqlite:old.db
          new: {url: "sqlite:new.db"}
          unused: postgresql://me:${NO_SUCH_SECRET}@nowhere/db
        comparisons:
          day:
            left: old#orders
            right: new#orders
            where: dt = '${dt}'
          all: {left: old#*, right: new#*}
        """;
    assertThat(statuses(run(job, "--format", "json", "--out", folder + "/out")))
        .containsExactly(
            "day different",
            "all.../Odd \"one equal",
            "all.gone only-left",
            "all.orders different");
    assertThat(folder.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("day", "all..._Odd _one", "all.orders");
    RowsRun day = run(job, "--set", "dt=it's", "--only", "day");
    assertThat(day.status()).as(day.err()).isZero();
    assertThat(day.out()).startsWith("Passed: 1 equal\n").contains("day  1 row");
    run(job, "--set", "td=1").assertTrouble("--set td");
    run(job.replace("${dt}", "$dt"), "--set", "dt=1").assertTrouble("--set dt");
    run(job.replace("dt = '${dt}'", "/* it's */ id = ${dt}"), "--set", "dt=1 OR 1")
        .assertTrouble("would change the SQL");
    run(job.replace("'${dt}'", "${dt}"), "--set", "dt=1 OR 1")
        .assertTrouble("line 11", "would change the SQL");
  }

  @ParameterizedTest
  @CsvSource(delimiterString = " ¦ ", quoteCharacter = '`', textBlock = """
      `    ignore_case: true` ¦ line 4: there is no setting 'ignore_case' here; did you mean ignore-case?
      `    tolerance: lots` ¦ line 4: --tolerance takes an amount
      `    quick: maybe` ¦ line 4: quick takes true or false
      `    where: [a, b]` ¦ line 4: this takes one value
      `    key:` ¦ line 4: the value is missing
      `    left: again` ¦ line 4: 'left' is given twice
      `    memory: 1G` ¦ line 4: memory is for the whole job
      `    key: ${nothing}` ¦ line 4: ${nothing} has no value
      `    threshold: change <= 1` ¦ line 4: --threshold takes one of added
      `    except: a` ¦ line 4: except is for a pattern
      `\tkey: mysql://me:hunter2@db` ¦ line 4: this is not YAML
      `default: {}` ¦ line 4: there is no setting 'default' here; did you mean defaults?
      `  - {left: olf#a, right: b}` ¦ line 4: there is no connection or folder 'olf'
      `  - {left: old#*, right: b}` ¦ line 4: one side is a pattern
      `  - {left: a}` ¦ line 4: 'right' is missing
      `connections: {db: {url: x, passwd: hunter2}}` ¦ did you mean password?
      `    out: x /   - {left: a, right: b, out: x}` ¦ would write
      """)
  void aMistakeIsAnErrorWithItsLine(String line, String words) throws IOException {
    RowsRun run = run("comparisons: /   - left: old/a.csv /     right: new/A.tsv / " + line);
    run.assertTrouble(words);
    assertThat(run.err()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(delimiterString = " ¦ ", textBlock = """
      changed<=1,added<=1 ¦ 0 ¦ within thresholds: changed 1 ≤ 1, added 1 ≤ 1
      changed<=100% ¦ 1 ¦ added 1 > 0
      differences<=66.7% ¦ 0 ¦ differences 2 (66.6%) ≤ 66.7%
      differences<=66.6% ¦ 1 ¦ differences 2 (66.7%) > 66.6%
      differences<2 ¦ 1 ¦ differences 2 ≥ 2
      """)
  void whatNoThresholdCoversMustNotDiffer(String thresholds, int status, String words)
      throws IOException {
    RowsRun run = RowsRun.ofLines(
        folder,
        "k,v / 1,a / 2,b / 3,c",
        "k,v / 1,a / 2,b / 3,d / 4,e",
        "--key",
        "k",
        "--threshold",
        thresholds);
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.out()).startsWith("Different").contains(words);
  }
}
