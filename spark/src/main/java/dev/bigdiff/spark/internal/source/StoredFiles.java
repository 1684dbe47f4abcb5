package dev.bigdiff.spark.internal.source;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.spark.internal.SparkCluster;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Has Spark read Parquet, ORC or Avro, and stops where it would pass over any of the data. */
@SuppressWarnings("serial")
final class StoredFiles {
  static final Set<String> FORMATS = Set.of("parquet", "orc", "avro");

  private StoredFiles() {}

  static Dataset<Row> load(
      SparkSession session, SparkCluster cluster, FileListing listing, String format) {
    if (format.equals("parquet") && listing.emptyFile().isPresent()) {
      throw new BigDiffException(
          listing.emptyFile().get() + " is empty, and so is no Parquet; check what wrote it");
    }
    List<ListedFile> files = listing.files();
    // Without merging, the columns of one file would stand for all. The names are no globs any
    // more.
    DataFrameReader reader =
        session.read().format(format).option("mergeSchema", true).option("__globPaths__", false);
    if (files.stream().anyMatch(file -> !file.folderValues().isEmpty())) {
      reader.option("basePath", listing.base().toString());
    }
    Dataset<Row> dataset = listing.isWholeBase()
        ? reader.load(listing.base().toString())
        : reader.load(files.stream().map(file -> file.path().toString()).toArray(String[]::new));
    requireEveryFile(dataset, files);
    if (dataset.schema().catalogString().contains("timestamp") && !format.equals("avro")) {
      FileListing.inParts(files, cluster)
          .foreach(format.equals("orc") ? FineTimes::refuseInOrc : FineTimes::refuseInParquet);
    }
    return dataset;
  }

  /** {@link Dataset#inputFiles} also lists some that the scan leaves out. */
  private static void requireEveryFile(Dataset<Row> dataset, List<ListedFile> files) {
    HadoopFsRelation relation =
        (HadoopFsRelation) ((LogicalRelation) dataset.queryExecution().analyzed()).relation();
    Seq<Expression> noFilters =
        CollectionConverters.asScala(List.<Expression>of()).toSeq();
    Set<String> scanned = new HashSet<>();
    CollectionConverters.asJava(relation.location().listFiles(noFilters, noFilters))
        .forEach(folder -> CollectionConverters.asJava(folder.files())
            .forEach(file -> scanned.add(file.getPath().toUri().getPath())));
    for (ListedFile file : files) {
      if (file.length() > 0 && !scanned.contains(file.path().toUri().getPath())) {
        throw new BigDiffException(
            "Spark would pass over " + file.path()
                + ", for its name or since it lies in no partition as the others do; move it, or compare it by itself");
      }
    }
  }
}
