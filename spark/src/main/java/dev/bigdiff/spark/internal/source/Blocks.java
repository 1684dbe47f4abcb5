package dev.bigdiff.spark.internal.source;

import dev.bigdiff.base.BigDiffException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A dataset's rows as {@link Block}s. */
@SuppressWarnings("serial")
final class Blocks {
  /** Past so many columns, Spark's readers turn their columns into rows. The limit is meant for generated code. */
  private static final String MOST_COLUMNS = "spark.sql.codegen.maxFields";

  private static final List<String> BATCH_ROWS =
      List.of("spark.sql.parquet.columnarReaderBatchSize", "spark.sql.orc.columnarReaderBatchSize");

  /** So many values are still in the processor's cache when they are hashed. */
  private static final int BATCH_CELLS = 64 << 10;

  private Blocks() {}

  /** Every reading of the result sees the same files. */
  static JavaRDD<Block> of(Dataset<?> dataset) {
    if (dataset.isStreaming()) {
      throw new BigDiffException("a stream has no end to compare; read it as a batch");
    }
    RDD<ColumnarBatch> columns = columnsOf(dataset);
    return columns != null
        ? columns.toJavaRDD().map(Block.OfColumns::new)
        : dataset.toDF().queryExecution().toRdd().toJavaRDD().mapPartitions(Block.OfRows::from);
  }

  /** Null unless the dataset is a plain scan of a source that stores columns. Planning reads the settings once. */
  private static synchronized @Nullable RDD<ColumnarBatch> columnsOf(Dataset<?> dataset) {
    RuntimeConfig settings = dataset.sparkSession().conf();
    Map<String, String> usual = new HashMap<>(Map.of(MOST_COLUMNS, settings.get(MOST_COLUMNS)));
    BATCH_ROWS.forEach(name -> usual.put(name, settings.get(name)));
    int batchRows = Math.max(64, BATCH_CELLS / Math.max(1, dataset.schema().size()));
    BATCH_ROWS.forEach(
        name -> settings.set(name, Math.min(batchRows, Integer.parseInt(settings.get(name)))));
    settings.set(MOST_COLUMNS, Integer.MAX_VALUE);
    try {
      SparkPlan plan = dataset.toDF().queryExecution().executedPlan();
      while (plan instanceof WholeStageCodegenExec
          || plan instanceof InputAdapter
          || plan instanceof ColumnarToRowExec) {
        plan = plan.children().head();
      }
      return plan.children().isEmpty() && plan.supportsColumnar() ? plan.executeColumnar() : null;
    } finally {
      usual.forEach(settings::set);
    }
  }
}
