package dev.bigdiff.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, through spark-submit. */
class SubmitIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("bigdiff.checkout"));
  private static final Path JAR = Path.of("bigdiff-spark.jar").toAbsolutePath();
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";

  @TempDir
  Path folder;

  @Test
  void survivesTheLossOfAnExecutor() throws Exception {
    SparkSession spark = LocalSpark.session();
    spark
        .range(0, 200_000, 1, 8)
        .selectExpr("id", "id * 2 AS v", "md5(string(id)) AS note")
        .write()
        .parquet(folder + "/left");
    spark
        .range(1000, 200_500, 1, 8)
        .selectExpr("id", "id * 2 + if(id % 100 = 0, 5, 0) AS v", "md5(string(id)) AS note")
        .write()
        .option("header", true)
        .csv(folder + "/right");
    Process job = shell("spark-submit --master 'local-cluster[2,1,1024]'  bigdiff-spark.jar"
            + " rows left right --key id --out changes --report page.html")
        .redirectOutput(folder.resolve("stdout").toFile())
        .start();

    StringBuilder log = new StringBuilder();
    boolean killed = false;
    try (var lines = job.errorReader()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        log.append(line).append('\n');
        // Both executors then hold fingerprints that later stages need.
        if (!killed && line.matches(".*ShuffleMapStage.* finished.*")) {
          killed = job.descendants()
              .filter(process -> commandLine(process).contains("ExecutorBackend"))
              .findFirst()
              .map(ProcessHandle::destroyForcibly)
              .orElse(false);
        }
      }
    }

    assertThat(job.waitFor()).as(log.toString()).isOne();
    assertThat(killed).isTrue();
    assertThat(log).contains("Lost executor");
    JsonNode summary =
        new ObjectMapper().readTree(folder.resolve("changes/summary.json").toFile());
    assertThat(summary.get("counts").toString())
        .isEqualTo(
            "{\"left\":200000,\"right\":199500,\"added\":500,\"removed\":1000,\"changed\":1990,\"unchanged\":197010}");
    assertThat(summary.at("/columns/0/causes/0/cause").asText()).isEqualTo("offset:+5");
    assertThat(spark
            .read()
            .parquet(folder + "/changes/changed-before")
            .where("id % 100 = 0")
            .distinct()
            .count())
        .isEqualTo(1990);
    assertThat(folder.resolve("stdout"))
        .content()
        .startsWith("Different: 500 added, 1,000 removed, 1,990 changed");
    assertThat(folder.resolve("page.html")).content().contains("1,990");
  }

  private static String commandLine(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  @Test
  void theJarHoldsNothingOfSparksOwn() throws IOException {
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("dev/bigdiff/spark/Submit.class")
          .noneMatch(
              name -> name.matches(
                  "(org/apache/(spark|hadoop|commons)|scala|com/fasterxml|org/slf4j|org/postgresql)/.*"));
    }
  }

  @Test
  void theCommandsOfTheManualRun() throws Exception {
    Path examples = Files.createDirectory(folder.resolve("examples"));
    try (Stream<Path> files = Files.list(CHECKOUT.resolve("examples"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, examples.resolve(file.getFileName()));
      }
    }
    List<String> commands =
        blocks("sh").stream().filter(block -> block.startsWith("spark-submit")).toList();
    assertThat(commands).isNotEmpty();
    for (String command : commands) {
      Process job = shell(command).redirectErrorStream(true).start();
      String said = new String(job.getInputStream().readAllBytes(), UTF_8);

      assertThat(job.waitFor()).as(said).isEqualTo(command.contains(" rows ") ? 1 : 0);
      assertThat(said).containsPattern("Different: 1 added|kept \\d+, dropped [1-9]");
    }
  }

  @Test
  void theJavaOfTheManualRuns() throws Exception {
    SparkSession spark = LocalSpark.session();
    for (String age : List.of("old", "new")) {
      spark.sql("CREATE DATABASE " + age);
      spark.sql(
          "CREATE TABLE %s.orders USING parquet AS SELECT 1 AS id, '%s' AS status, now() AS loaded_at"
              .formatted(age, age));
    }
    Path source = Files.writeString(
        folder.resolve("Snippets.java"), """
        import dev.bigdiff.core.*;
        import dev.bigdiff.report.*;
        import dev.bigdiff.spark.*;
        import java.nio.file.*;
        import org.apache.spark.sql.SparkSession;
        public class Snippets { public static void run(SparkSession spark) { {%s} } }
        """.formatted(String.join("} {", blocks("java"))));

    assertThat(ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader.loadClass("Snippets").getMethod("run", SparkSession.class).invoke(null, spark);
    }

    assertThat(spark.table("differences").selectExpr("columns[0]").first().getString(0))
        .isEqualTo("status");
    assertThat(Path.of("orders.html")).content().contains("status");
  }

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(CHECKOUT.resolve("docs/spark.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** A shell in which spark-submit and the jar are at hand, and Spark listens only on loopback. */
  private ProcessBuilder shell(String script) throws IOException {
    Path settings = Files.createDirectories(folder.resolve("conf"));
    Files.writeString(settings.resolve("spark-defaults.conf"), """
        spark.ui.enabled false
        spark.driver.extraJavaOptions %s
        spark.executor.extraJavaOptions %s
        """.formatted(QUICK_JVM, QUICK_JVM));
    Files.copy(JAR, folder.resolve(JAR.getFileName()), StandardCopyOption.REPLACE_EXISTING);
    ProcessBuilder shell = new ProcessBuilder("bash", "-c", script).directory(folder.toFile());
    shell
        .environment()
        .merge("PATH", CHECKOUT.resolve("bin").toString(), (usual, own) -> own + ":" + usual);
    shell.environment().put("SPARK_CONF_DIR", settings.toString());
    return shell;
  }
}
