package dev.bigdiff.spark.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Excerpt;
import dev.bigdiff.base.internal.FolderValues;
import dev.bigdiff.base.internal.InputFiles;
import dev.bigdiff.spark.internal.SparkCluster;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** The files that a path or glob names in any of Hadoop's file systems, in the order of their names. */
final class FileListing {
  /** The most that one task is given, unless it is a single file. */
  private static final long PART_BYTES = 128 << 20;

  private static final int EMPTY_GZIP_BYTES = 256;

  /** Folders that hold the files of old versions too, by the name of their log. */
  private static final Map<String, String> TABLE_LOGS =
      Map.of("_delta_log", "delta", ".hoodie", "hudi");

  private final String location;
  private final SparkCluster cluster;
  private final FileSystem files;
  private final Path base;
  private final List<FileStatus> found = new ArrayList<>();
  private @Nullable String tableFormat;

  FileListing(String location, SparkCluster cluster) {
    this.location = location;
    this.cluster = cluster;
    try {
      Path path = new Path(location);
      files = path.getFileSystem(cluster.context().hadoopConfiguration());
      int wildcard = InputFiles.firstWildcard(location);
      boolean isGlob = wildcard >= 0 && !files.exists(path);
      base = files.makeQualified(
          isGlob
              ? new Path(location.substring(0, location.lastIndexOf('/', wildcard) + 1) + ".")
              : path);
      for (FileStatus match : isGlob ? matches(path) : List.of(files.getFileStatus(path))) {
        add(match);
      }
      if (found.isEmpty()) {
        throw new BigDiffException(
            (isGlob ? "no file matches " + location : location + " holds no files to read")
                + "; check the path");
      }
      InputFiles.sortByName(found, file -> file.getPath().toString());
      dropEmptyFiles();
    } catch (FileNotFoundException e) {
      throw new BigDiffException(
          "cannot read " + location
              + ": no such file or folder; check the path, or write a table as " + Locations.TABLE
              + "NAME",
          e);
    } catch (IOException e) {
      throw BigDiffException.reading(location, e);
    } catch (IllegalArgumentException e) {
      throw new BigDiffException(Excerpt.quote(location) + " is not a path that Spark reads", e);
    }
  }

  private List<FileStatus> matches(Path glob) throws IOException {
    FileStatus[] all = files.globStatus(glob);
    return all == null
        ? List.of()
        : Stream.of(all).filter(match -> !isHidden(match)).toList();
  }

  private void add(FileStatus entry) throws IOException {
    if (!entry.isDirectory()) {
      tableFormat = entry.getPath().getName().endsWith(".metadata.json") ? "iceberg" : tableFormat;
      found.add(entry);
      return;
    }
    for (FileStatus child : files.listStatus(entry.getPath())) {
      tableFormat = TABLE_LOGS.getOrDefault(child.getPath().getName(), tableFormat);
      if (!isHidden(child)) {
        add(child);
      }
    }
  }

  private static boolean isHidden(FileStatus entry) {
    return InputFiles.hasHiddenName(java.nio.file.Path.of(entry.getPath().getName()));
  }

  /** A job leaves one for each task that had no rows. If all are empty, one stays to say so. */
  private void dropEmptyFiles() throws IOException {
    List<FileStatus> filled = new ArrayList<>();
    for (FileStatus file : found) {
      if (!isEmpty(file)) {
        filled.add(file);
      }
    }
    List<FileStatus> kept = filled.isEmpty() ? List.of(found.get(0)) : filled;
    found.clear();
    found.addAll(kept);
  }

  private boolean isEmpty(FileStatus file) throws IOException {
    if (file.getLen() == 0
        || file.getLen() > EMPTY_GZIP_BYTES
        || !file.getPath().getName().endsWith(".gz")) {
      return file.getLen() == 0;
    }
    try (InputStream in = new GZIPInputStream(files.open(file.getPath()))) {
      return in.read() < 0;
    }
  }

  /** The format that Spark is to read it in, unless it is text or a workbook. */
  Optional<String> sparkFormat() {
    if (tableFormat != null) {
      return Optional.of(tableFormat);
    }
    byte[] start;
    try (InputStream in = files.open(found.get(0).getPath())) {
      start = in.readNBytes(5);
    } catch (IOException e) {
      throw BigDiffException.reading(location, e);
    }
    // Text can start with these letters too, but then goes on as text.
    String magic = new String(start, ISO_8859_1);
    String name = found.get(0).getPath().getName();
    if (name.endsWith(".parquet") || magic.matches("(?s)PAR1\u0015")) {
      return Optional.of("parquet");
    }
    if (name.endsWith(".orc")
        || (magic.matches("(?s)ORC.*[^\\p{Print}\\s].*") && !name.matches(".*\\.([ct]sv|txt)"))) {
      return Optional.of("orc");
    }
    return magic.startsWith("Obj\u0001") ? Optional.of("avro") : Optional.empty();
  }

  /** The folder whose subfolders can hold the values of columns. */
  Optional<String> baseFolder() {
    return base.equals(found.get(0).getPath()) ? Optional.empty() : Optional.of(base.toString());
  }

  int count() {
    return found.size();
  }

  List<ListedFile> files() {
    Broadcast<SerializableConfiguration> hadoop = cluster
        .context()
        .broadcast(new SerializableConfiguration(cluster.context().hadoopConfiguration()));
    return found.stream()
        .map(file -> new ListedFile(
            file.getPath(),
            file.getLen(),
            file.getModificationTime(),
            FolderValues.of(plain(base), plain(file.getPath())),
            hadoop))
        .toList();
  }

  private static java.nio.file.Path plain(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  /** Some files as partitions of files that follow each other. */
  static JavaRDD<ListedFile> inParts(List<ListedFile> files, SparkCluster cluster) {
    long partBytes = Math.min(
        PART_BYTES, files.stream().mapToLong(ListedFile::length).sum() / cluster.slots() + 1);
    List<List<ListedFile>> parts = new ArrayList<>();
    long bytes = 0;
    for (ListedFile file : files) {
      if (parts.isEmpty() || bytes >= partBytes) {
        parts.add(new ArrayList<>());
        bytes = 0;
      }
      parts.get(parts.size() - 1).add(file);
      bytes += file.length();
    }
    return cluster.context().parallelize(parts, parts.size()).flatMap(List::iterator);
  }
}
