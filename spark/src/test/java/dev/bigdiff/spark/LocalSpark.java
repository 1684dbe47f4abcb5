package dev.bigdiff.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** One session for all tests in this process, with Hive's catalogue. */
final class LocalSpark {
  private static SparkSession session;

  private LocalSpark() {}

  static synchronized SparkSession session() {
    if (session == null) {
      session = SparkSession.builder()
          .master("local[3]")
          .config("spark.ui.enabled", false)
          // The tests of the jar have the default.
          .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
          .config("spark.sql.shuffle.partitions", 3)
          .config("spark.sql.session.timeZone", "Asia/Shanghai")
          .config("spark.sql.warehouse.dir", scratch().resolve("warehouse").toString())
          .config(
              "spark.hadoop.javax.jdo.option.ConnectionURL",
              "jdbc:derby:memory:catalogue;create=true")
          // Another file system than the local one, which has the same files.
          .config("spark.hadoop.fs.viewfs.mounttable.cluster.link./data", "file:///")
          // So little that every larger test spills.
          .config("spark.bigdiff.taskMemory", "2m")
          .enableHiveSupport()
          .getOrCreate();
    }
    return session;
  }

  static String remote(Path path) {
    return "viewfs://cluster/data" + path;
  }

  private static Path scratch() {
    try {
      return Files.createTempDirectory(Path.of("").toAbsolutePath(), "session");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
