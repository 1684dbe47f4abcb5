package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.data.Side;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** The files that hold one side. */
enum Storage {
  ONE_FILE(".csv", 1),
  GZIP(".csv.gz", 1),
  MANY_PARTS("", 10_000),
  /** Each part is a table of its own. */
  MANY_TABLES("", 200),
  JSON_LINES(".jsonl", 1),
  JSON_ARRAY(".json", 1),
  JSON_AGAINST_CSV(".csv", 1),
  PARQUET(".csv", 1),
  PARQUET_AGAINST_CSV(".csv", 1);

  private final String suffix;
  private final int mostParts;

  Storage(String suffix, int mostParts) {
    this.suffix = suffix;
    this.mostParts = mostParts;
  }

  /** Fewer for a tiny table, whose parts would otherwise be empty. */
  int parts(long rows) {
    return (int) Math.max(1, Math.min(mostParts, rows / 100));
  }

  /** The file or folder. */
  Path path(Path folder, Side side) {
    return isParquet(side) ? folder.resolve(side.label() + ".parquet") : textPath(folder, side);
  }

  /** Where the text is written, from which DuckDB makes a Parquet side. */
  Path textPath(Path folder, Side side) {
    return folder.resolve(
        side.label() + (isJson(side) && suffix.equals(".csv") ? ".jsonl" : suffix));
  }

  boolean isJson(Side side) {
    return this == JSON_LINES
        || this == JSON_ARRAY
        || (this == JSON_AGAINST_CSV && side == Side.LEFT);
  }

  boolean isParquet(Side side) {
    return this == PARQUET || (this == PARQUET_AGAINST_CSV && side == Side.LEFT);
  }

  /** For a tool that takes no folder. */
  Path glob(Path folder, Side side) {
    return mostParts > 1 ? path(folder, side).resolve("*.csv") : path(folder, side);
  }

  static String partName(int part) {
    return String.format(Locale.ROOT, "part-%04d.csv", part);
  }

  OutputStream create(Path folder, Side side, int part) throws IOException {
    Path path = textPath(folder, side);
    return switch (this) {
      case GZIP -> new QuickGzip(Files.newOutputStream(path));
      case MANY_PARTS, MANY_TABLES ->
        Files.newOutputStream(Files.createDirectories(path).resolve(partName(part)));
      default -> Files.newOutputStream(path);
    };
  }

  /** As {@code gzip -1}: at the default level, generating takes far longer than any timing. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 64 << 10);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
