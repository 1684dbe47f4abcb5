package dev.bigdiff.formats.internal.delimited;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Excerpt;
import dev.bigdiff.core.Column;
import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.RowFetcher;
import dev.bigdiff.core.spi.Table;
import dev.bigdiff.formats.internal.input.Input;
import dev.bigdiff.formats.internal.input.InputTable;
import dev.bigdiff.formats.internal.input.Part;
import dev.bigdiff.formats.internal.input.Window;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Delimited text in one or more parts. The first part with records sets the dialect and columns. */
final class DelimitedTable extends InputTable implements Table {
  private final ReadOptions options;
  private final ReadLimits limits;
  private final Part firstPart;
  private Sample sample;
  private final Schema schema;
  private final AtomicReferenceArray<@Nullable PartScan> scans;
  private final AtomicInteger nextPart = new AtomicInteger();
  private final AtomicLong emptyRows = new AtomicLong();

  DelimitedTable(
      Input input, Part firstPart, Sample sample, ReadOptions options, ReadLimits limits) {
    super(input);
    this.firstPart = firstPart;
    this.sample = sample;
    this.options = options;
    this.limits = limits;
    List<Column> columns = new ArrayList<>();
    for (String field : sample.firstLine()) {
      columns.add(Column.text(options.header() ? field : String.valueOf(columns.size() + 1)));
    }
    schema = new Schema(columns, options.header(), options.nullText() != null);
    scans = new AtomicReferenceArray<>(input.parts().size());
  }

  /** A part that no one has started, or else one to help with; null when all have been taken. */
  @Nullable
  PartScan partToScan(Window window) {
    int number = nextPart.getAndUpdate(next -> Math.min(next + 1, scans.length()));
    if (number < scans.length()) {
      return started(number, window);
    }
    for (int i = scans.length() - 1; i >= 0; i--) {
      PartScan scan = started(i, window);
      if (!scan.exhausted) {
        return scan;
      }
    }
    return null;
  }

  /** A helper waits here while another thread reads the part's header, rather than going idle. */
  private PartScan started(int number, Window window) {
    Part part = input.parts().get(number);
    synchronized (part) {
      PartScan scan = scans.get(number);
      if (scan == null) {
        scan = startScan(part, window);
        scans.set(number, scan);
      }
      return scan;
    }
  }

  private PartScan startScan(Part part, Window window) {
    PartHead head = new PartHead(part, window, options.skip(), limits);
    PartHead.Line header = options.header() ? head.firstLine(sample.dialect()) : null;
    return header == null
        ? new PartScan(part, head.start(), null)
        : new PartScan(part, header.end(), columnOrder(part, header.fields()));
  }

  /** Where a part has the table's columns; null if in the same places. */
  private int @Nullable [] columnOrder(Part part, List<String> header) {
    boolean trailing =
        sample.dialect().trailing() && header.get(header.size() - 1).isEmpty();
    List<String> names = trailing ? header.subList(0, header.size() - 1) : header;
    if (names.equals(sample.firstLine())) {
      return null;
    }
    Optional<int[]> order = schema.positionsIn(names);
    return order.orElseThrow(() -> new BigDiffException(
        part.name() + " has the header " + Excerpt.quote(String.join(",", names)) + ", and "
            + firstPart.name() + " has " + Excerpt.quote(String.join(",", sample.firstLine()))
            + "; the parts of a side need the same delimiter and columns, or --no-header"));
  }

  PartScan scanOf(long locator) {
    return requireNonNull(scans.get(Input.partNumber(locator)));
  }

  Part firstPart() {
    return firstPart;
  }

  Dialect dialect() {
    return sample.dialect();
  }

  long emptyRows() {
    return emptyRows.get();
  }

  Input input() {
    return input;
  }

  void addEmptyRows(int count) {
    emptyRows.addAndGet(count);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Map<String, String> reading() {
    Map<String, String> reading = new LinkedHashMap<>();
    reading.put("format", "delimited");
    reading.put("delimiter", sample.dialect().delimiterName());
    reading.put("header", options.header() ? "yes" : "no");
    firstPart.describe(reading);
    if (!firstPart.name().equals(name())) {
      reading.put("files", String.valueOf(input.parts().size()));
    }
    if (input.parts().size() > 1 && firstPart.name().matches(".*=.*/.*")) {
      reading.put("values in folder names", "not compared");
    }
    if (!options.quoted()) {
      reading.put("quotes", "no");
    }
    if (options.nullText() != null) {
      reading.put("null", options.nullText());
    }
    if (options.skip() > 0) {
      reading.put("lines skipped", String.valueOf(options.skip()));
    }
    if (emptyRows.get() > 0) {
      reading.put("empty rows skipped", emptyRows.toString());
    }
    return reading;
  }

  @Override
  public void keepEmptyRows() {
    sample = sample.keepingEmptyRows();
  }

  @Override
  public ChunkScanner scanner(int wantedFields) {
    return new ChunkScanner(this, sample, wantedFields, limits);
  }

  @Override
  public RowFetcher fetcher() {
    return new RecordFetcher(this, sample, limits);
  }

  @Override
  public double fraction(long locator) {
    return input.fraction(locator);
  }

  @Override
  public String place(long locator) {
    return input.parts().get(Input.partNumber(locator)).place(Input.offset(locator));
  }

  /** The habit of quoting is part of it only because unlike habits would leave nothing to cancel. */
  @Override
  public Optional<String> storedForm() {
    Dialect dialect = sample.dialect();
    return Optional.of("delimited " + dialect.delimiter() + " " + dialect.quoted() + " "
        + dialect.trailing() + " " + sample.quotedColumns()
        + (dialect.nullText() == null ? "" : " null " + dialect.nullText()));
  }

  @Override
  public OptionalLong estimatedRows() {
    long bytes = estimatedContentBytes();
    return bytes < 0 ? OptionalLong.empty() : OptionalLong.of(bytes / sample.recordBytes());
  }

  @Override
  public long estimatedSpoolBytes() {
    return firstPart.isCompressed() ? Math.max(0, estimatedContentBytes()) : 0;
  }

  /** Text nearly always compresses to under half, and a low guess refuses no job wrongly. */
  private long estimatedContentBytes() {
    return input.storedBytes() * (firstPart.isCompressed() ? 2 : 1);
  }
}
