package dev.bigdiff.bench.peers;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/** A plain null-safe full outer join, for spark-submit: LEFT RIGHT KEY OUT. It writes the differing pairs as Parquet. */
public final class SparkJoin {
  private SparkJoin() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    spark.read().parquet(args[0]).createOrReplaceTempView("l");
    spark.read().parquet(args[1]).createOrReplaceTempView("r");
    String[] columns = spark.table("l").columns();
    spark
        .sql("SELECT " + each(columns, "l.# AS left_#", ", ") + ", "
            + each(columns, "r.# AS right_#", ", ")
            + " FROM l FULL JOIN r ON " + each(args[2].split(",", -1), "l.# <=> r.#", " AND ")
            + " WHERE NOT (" + each(columns, "l.# <=> r.#", " AND ") + ")")
        .write()
        .parquet(args[3]);
    spark.stop();
  }

  private static String each(String[] columns, String template, String separator) {
    return Arrays.stream(columns)
        .map(column -> template.replace("#", column))
        .collect(Collectors.joining(separator));
  }
}
