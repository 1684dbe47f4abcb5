package dev.bigdiff.formats.internal.lines;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.spi.LineFormat;
import dev.bigdiff.core.spi.LineTable;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.formats.internal.delimited.RecordLines;
import dev.bigdiff.formats.internal.input.Input;
import java.util.function.ToIntFunction;

/** Plain lines and delimited records, from files, folders, globs and pipes. */
public final class TextLineFormat implements LineFormat {
  @Override
  public LineTable openLines(String location, ReadOptions options, ReadLimits limits) {
    if (options.delimiter() != null || !options.quoted()) {
      throw new BigDiffException(
          location + " is read as plain lines, so --delimiter and --no-quotes"
              + " do not apply to it; name its id column with --key, or give them for the other side only");
    }
    return new PlainLines(new Input(location, options.encoding(), limits), options, limits);
  }

  @Override
  public LineTable openRecords(
      String location, ReadOptions options, ReadLimits limits, ToIntFunction<Schema> idColumn) {
    Input input = new Input(location, options.encoding(), limits);
    try {
      RecordLines records = new RecordLines(input, options, limits, idColumn);
      return records.hasIdColumn() ? records : new PlainLines(input, options, limits);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }
}
