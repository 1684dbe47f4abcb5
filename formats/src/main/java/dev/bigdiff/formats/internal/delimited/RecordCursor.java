package dev.bigdiff.formats.internal.delimited;

import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.Seekable;
import dev.bigdiff.formats.internal.input.Input;
import dev.bigdiff.formats.internal.input.Part;
import dev.bigdiff.formats.internal.input.Window;
import org.jspecify.annotations.Nullable;

/** One thread's reading of a plain file from any record. It leaves errors and empty rows to the scan. */
final class RecordCursor implements Seekable.Cursor {
  /** About how many records a probe finds. */
  static final int PROBED_RECORDS = 8;

  private static final int[] SAME_ORDER = {};

  private final Part part;
  private final Window window = Window.checkingGuesses();

  private final RecordReader reader;

  private final int batchBytes;
  private final int probeBytes;
  private long reached;

  RecordCursor(Part part, Sample sample, int wantedFields, ReadLimits limits) {
    this.part = part;
    reader = new RecordReader(sample.dialect(), window, limits);
    reader.wantOnly(wantedFields);
    batchBytes = limits.batchBytes();
    probeBytes = (PROBED_RECORDS + 2) * sample.recordBytes();
  }

  @Override
  public @Nullable RowBatch read(long start) {
    window.load(part, Input.offset(start), batchBytes);
    int next = reader.parseWindow(0, window.end());
    RecordParser parser = reader.parser();
    boolean whole = parser.outcome() == RecordParser.Outcome.DONE;
    if (parser.emptyRows() > 0 || !(whole || (parser.wantsMore() && next > 0))) {
      return null;
    }
    reached = whole && window.reachesEnd() ? Seekable.END : start + next;
    return reader.finish(SAME_ORDER);
  }

  @Override
  public long reached() {
    return reached;
  }

  @Override
  public RowBatch probe(long place) {
    window.load(part, Input.offset(place), probeBytes);
    int guess = reader.guessStart(window.end(), probeBytes);
    reader.parseWindow(guess < 0 ? window.end() : guess, window.end());
    return reader.finish(SAME_ORDER);
  }

  @Override
  public void close() {
    window.close();
  }
}
