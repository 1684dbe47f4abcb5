package dev.bigdiff.formats;

import dev.bigdiff.core.spi.RowFeed;
import dev.bigdiff.formats.internal.output.CsvBuffer;
import java.util.List;

/** Writes CSV as {@link Outputs#folder} does, for a caller that stores the bytes itself. One thread owns it. */
public final class CsvRecords implements RowFeed.Values {
  private final CsvBuffer records = new CsvBuffer();

  public static byte[] header(List<String> names) {
    CsvRecords header = new CsvRecords();
    names.forEach(header.records::text);
    header.endRecord();
    return header.take();
  }

  @Override
  public void add(byte[] bytes, int from, int length) {
    records.text(bytes, from, length);
  }

  @Override
  public void addNull() {
    records.nullField();
  }

  public void endRecord() {
    records.endRecord();
  }

  /** How much there is to {@link #take}. */
  public int bytes() {
    return records.bytes();
  }

  /** The records that have been ended since the last call. */
  public byte[] take() {
    return records.take();
  }
}
