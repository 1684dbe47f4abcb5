package dev.bigdiff.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Paths that Spark, left to itself, would read in part or not at all; and paths to write. */
class PathsTest {
  private final SparkSession spark = LocalSpark.session();

  @TempDir
  Path folder;

  @Test
  void everyFileAndColumnCountsAndPartitionsKeepTheirSpelling() {
    spark.sql("SELECT 1 AS k").write().parquet(folder + "/left/day=007");
    spark.sql("SELECT 2 AS k, 'late' AS extra").write().parquet(folder + "/left/day=8");
    spark.sql("SELECT 1 AS k, string(NULL) AS extra, '7' AS day").write().orc(folder + "/right");
    spark.sql("SELECT 2 AS k, 'late' AS extra, '8' AS day").write().orc(folder + "/right/more");

    assertThat(rows("left/day=*", "right", "--key", "k").out())
        .startsWith("Different: 0 added, 0 removed, 1 changed, 1 unchanged");
    assertThat(rows("left", "right", "--where", "k = 2").status()).isZero();
    assertThat(rows("left", "right", "--where", "k = 3").err()).contains("--allow-empty");
    assertThat(rows("left", "right", "--where", "nope = 3").err())
        .startsWith("bigdiff: Spark says: ")
        .contains("nope")
        .hasLineCount(1);
  }

  @Test
  void aFileThatSparkWouldPassOverStopsTheJob() throws IOException {
    parquet("m/day=1/a.parquet", "a", 0);
    parquet("m/late.parquet", "b", 0);
    parquet("cut/a.parquet", "a", 0);
    Files.createFile(folder.resolve("cut/b.parquet"));

    assertThat(rows("m", "m").err()).contains("would pass over", "late.parquet");
    assertThat(rows("m/*", "m/*").err()).contains("would pass over", "late.parquet");
    assertThat(rows("cut", "cut").err()).contains("b.parquet is empty");
  }

  @Test
  void aNameIsAGlobOnlyIfNoFileHasItAndAGlobSkipsHiddenFolders() throws IOException {
    parquet("d1.parquet", "a", 0);
    parquet("d[1].parquet", "b", 0);
    text("g/ok/x.csv", "k\n1\n");
    text("g/_temporary/x.csv", "k\n2\n");
    text("colon/t:1.csv", "k\n1\n");

    assertThat(rows("d1.parquet", "d[1].parquet").status()).isOne();
    assertThat(rows("g/*/x.csv", "colon/t:1.csv").out()).startsWith("Equal");
    assertThat(rows("colon", "g/ok").out()).startsWith("Equal");
  }

  @Test
  void aDamagedPageStopsTheJob() throws IOException {
    Path file = parquet("a.parquet", "some value", 0);
    Files.writeString(
        file,
        Files.readString(file, ISO_8859_1).replaceFirst("some value", "some valve"),
        ISO_8859_1);

    assertThat(rows("a.parquet", "a.parquet").err()).contains("checksum");
  }

  @Test
  void nanosecondsThatSparkDropsStopTheJob() throws IOException {
    parquet("whole.parquet", "a", 123_456_000);
    parquet("fine.parquet", "a", 123_456_111);
    orc("whole.orc", 123_456_000);
    orc("fine.orc", 123_456_111);

    for (String ending : List.of(".parquet", ".orc")) {
      assertThat(rows("whole" + ending, "whole" + ending).status()).isZero();
      assertThat(rows("whole" + ending, "fine" + ending).err())
          .contains("fine" + ending + " has nanoseconds in column 't'");
    }
    assertThat(Engine.SPARK
            .run(
                "rows",
                "table:",
                "table:",
                "--query",
                "SELECT * FROM orc.`" + folder + "/fine.orc`")
            .out())
        .startsWith("Equal")
        .contains("to the microsecond");
  }

  @Test
  void outputsSpareInputsAndEachOther() throws IOException {
    Path input = text("in/x.md", "k\n1\n");
    text("a.jsonl", "{\"v\":1,\"V\":2}\n");
    text("b.jsonl", "{\"v\":1,\"V\":3}\n");

    assertThat(rows("in/*.md", "in/*.md", "--report", input).err()).contains("is an input");
    assertThat(rows("a.jsonl", "b.jsonl", "--out", input.resolve("out")).err())
        .startsWith("bigdiff: cannot write");
    assertThat(rows("a.jsonl", "b.jsonl", "--report", "r.pdf").err()).contains(" 'r.pdf' ");
    assertThat(Engine.SPARK
            .run(
                "set", "unique", input, "-o", folder.resolve("o"), "--rejects", folder.resolve("o"))
            .err())
        .contains("a folder each");
    assertThat(rows(
                "a.jsonl",
                "b.jsonl",
                "--out",
                folder.resolve("out"),
                "--report",
                folder.resolve("out/r.html"))
            .status())
        .isOne();

    assertThat(input).hasContent("k\n1\n");
    assertThat(folder.resolve("out/r.html")).isNotEmptyFile();
    assertThat(spark.read().parquet(folder + "/out/added").columns()).containsExactly("v", "V#2");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "a.jsonl", "b.jsonl", "out");
  }

  private Engine.Ran rows(String left, String right, Object... options) {
    return Engine.SPARK.run("rows", folder + "/" + left, folder + "/" + right, List.of(options));
  }

  private Path text(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  /** As Hive writes it. */
  private Path parquet(String name, String value, long nanos) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    MessageType schema = MessageTypeParser.parseMessageType(
        "message m { required binary v (STRING); optional int96 t; }");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema).build()) {
      writer.write(new SimpleGroup(schema).append("v", value));
      writer.write(
          new SimpleGroup(schema).append("v", "other").append("t", new NanoTime(2_460_000, nanos)));
    }
    return file;
  }

  private void orc(String name, int nanos) throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<v:int,t:timestamp>");
    try (var writer = OrcFile.createWriter(
        new org.apache.hadoop.fs.Path(folder.resolve(name).toUri()),
        OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
      VectorizedRowBatch batch = schema.createRowBatch();
      batch.size = 1;
      ((TimestampColumnVector) batch.cols[1]).nanos[0] = nanos;
      writer.addRowBatch(batch);
    }
  }
}
