package dev.bigdiff.core;

import dev.bigdiff.base.BigDiffException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to read a source. What is null is worked out from the source itself.
 *
 * @param quoted whether a double quote at the start of a field opens a quoted field
 * @param skip the lines to pass over at the top of each file
 * @param nullText the unquoted text that stands for NULL
 */
public record ReadOptions(
    @Nullable Character delimiter,
    boolean quoted,
    @Nullable Charset encoding,
    boolean header,
    int skip,
    @Nullable String nullText) {

  public static final ReadOptions DEFAULTS = new ReadOptions(null, true, null, true, 0, null);

  public ReadOptions {
    if (delimiter != null && (delimiter > 0x7F || "\"\r\n".indexOf(delimiter) >= 0)) {
      throw new BigDiffException(
          "--delimiter must be one ASCII character other than a quote or a line end");
    }
    if (skip < 0) {
      throw new BigDiffException("--skip must be 0 or more, not " + skip);
    }
  }

  public ReadOptions withDelimiter(char value) {
    return new ReadOptions(value, quoted, encoding, header, skip, nullText);
  }

  public ReadOptions withoutQuotes() {
    return new ReadOptions(delimiter, false, encoding, header, skip, nullText);
  }

  public ReadOptions withEncoding(Charset value) {
    return new ReadOptions(delimiter, quoted, value, header, skip, nullText);
  }

  public ReadOptions withoutHeader() {
    return new ReadOptions(delimiter, quoted, encoding, false, skip, nullText);
  }

  public ReadOptions withSkip(int lines) {
    return new ReadOptions(delimiter, quoted, encoding, header, lines, nullText);
  }

  public ReadOptions withNullText(String value) {
    return new ReadOptions(delimiter, quoted, encoding, header, skip, value);
  }
}
