package dev.bigdiff.spark.internal.output;

/** What rows are written as. */
public enum FileFormat {
  PARQUET,
  CSV
}
