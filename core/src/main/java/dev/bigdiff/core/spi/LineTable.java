package dev.bigdiff.core.spi;

import dev.bigdiff.base.Progress;
import dev.bigdiff.core.Schema;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open source of lines, or of records that are treated as lines. Every scan yields the same batches. */
public interface LineTable extends AutoCloseable {
  /** One thread's share of a scan. Between them, a scan's scanners yield each batch once. */
  interface Scanner extends AutoCloseable {
    /** The next batch that no scanner has taken, which is never empty, or null at the end. */
    @Nullable
    LineBatch next();

    @Override
    void close();
  }

  /** What messages and summaries call the source. */
  String name();

  /** The columns of records, or null for plain lines. */
  @Nullable
  Schema schema();

  /** The header as written, with its line end; empty if there is none. */
  byte[] header();

  /** Equal for two tables whose lines can stand in one file. */
  String layout();

  Scanner scanner();

  /** Starts another scan, after one that reached the end. */
  void rewind();

  /** Promises that there is no other scan, so that a pipe need not be kept. */
  void forgoRewind();

  /** The blank records that the scan passed over. Blank plain lines are in the batches. */
  long blanksPassedOver();

  /** The bytes that a scan reads, or {@link Progress#UNKNOWN}. */
  long totalBytes();

  /** The bytes that the first scan has read so far. */
  long scannedBytes();

  /** The files that the lines come from. */
  List<Path> files();

  /** Throws if the source is not as it was when opened. */
  void verifyUnchanged();

  @Override
  void close();
}
