package dev.bigdiff.formats.internal.delimited;

import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowFetcher;
import dev.bigdiff.formats.internal.input.Input;
import dev.bigdiff.formats.internal.input.Window;

/** One thread's reading of records at known offsets. It parses those records and nothing between. */
final class RecordFetcher implements RowFetcher {
  private final DelimitedTable table;
  private final Window window = new Window();
  private final RecordReader reader;
  private final RecordParser parser;
  private final int batchBytes;
  private final int typicalBytes;

  RecordFetcher(DelimitedTable table, Sample sample, ReadLimits limits) {
    this.table = table;
    reader = new RecordReader(sample.dialect(), window, limits);
    parser = reader.parser();
    batchBytes = limits.batchBytes();
    typicalBytes = sample.recordBytes() + sample.recordBytes() / 4 + 1;
  }

  @Override
  public RowBatch fetch(long[] locators, int from, int to) {
    PartScan part = table.scanOf(locators[from]);
    int end = RowFetcher.endOfOneRead(
        locators,
        from,
        to,
        2 * typicalBytes + (part.part.isPlain() ? 256 : SYSTEM_CALL_GAP),
        batchBytes);
    window.load(
        part.part,
        Input.offset(locators[from]),
        (int) (locators[end - 1] - locators[from]) + 2 * typicalBytes);
    parser.startBatch();
    for (int i = from; i < end; i++) {
      if (!parseOne((int) (locators[i] - locators[from]), i - from)) {
        break;
      }
    }
    if (parser.batch().size() == 0 && parser.wantsMore()) {
      reader.complete(0, 1, 0);
    }
    if (parser.batch().size() == 0) {
      throw part.part.changed();
    }
    return reader.finish(part.order);
  }

  /** Adds the record at {@code start} as row {@code row}, unless the window does not hold it. */
  private boolean parseOne(int start, int row) {
    for (int span = typicalBytes; start < window.end(); span *= 2) {
      int to = Math.min(window.end(), start + span);
      if (parser.tryParseOne(start, to) || to == window.end()) {
        break;
      }
    }
    return parser.batch().size() > row;
  }

  @Override
  public void close() {
    window.close();
  }
}
