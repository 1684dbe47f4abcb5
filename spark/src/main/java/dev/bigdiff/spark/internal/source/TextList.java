package dev.bigdiff.spark.internal.source;

import dev.bigdiff.core.spi.cluster.ClusterList;
import dev.bigdiff.core.spi.cluster.Parts;
import dev.bigdiff.spark.internal.SparkCluster;
import java.util.ArrayList;
import java.util.List;

/** Files of lines or records as a list of ids. */
final class TextList implements ClusterList {
  private final List<ListedFile> files;
  private final SparkCluster cluster;

  TextList(List<ListedFile> files, SparkCluster cluster) {
    this.files = files;
    this.cluster = cluster;
  }

  @Override
  public Piece head() {
    return files.get(0);
  }

  @Override
  public Parts<Part> parts() {
    return cluster.parts(FileListing.inParts(files, cluster), (part, limits) -> comeOut -> {
      List<ListedFile> pieces = new ArrayList<>();
      part.forEachRemaining(pieces::add);
      return pieces;
    });
  }
}
