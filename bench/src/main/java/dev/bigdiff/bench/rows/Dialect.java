package dev.bigdiff.bench.rows;

import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.bench.data.TextBuffer;

/** How a row's cells become a CSV record. */
enum Dialect {
  /** For cells that never need quotes. */
  UNQUOTED,

  QUOTED_WHERE_NEEDED,

  /** Columns reversed, every field quoted, and CRLF. */
  RESHAPED;

  void write(Cells cells, TextBuffer out) {
    byte[] bytes = cells.bytes();
    for (int i = 0; i < cells.count(); i++) {
      int cell = this == RESHAPED ? cells.count() - 1 - i : i;
      int from = cells.start(cell);
      int to = cells.end(cell);
      if (i > 0) {
        out.add(',');
      }
      if (this == RESHAPED || (this == QUOTED_WHERE_NEEDED && needsQuotes(bytes, from, to))) {
        quote(bytes, from, to, out);
      } else {
        out.add(bytes, from, to);
      }
    }
    if (this == RESHAPED) {
      out.add('\r');
    }
    out.add('\n');
  }

  private static boolean needsQuotes(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == ',' || bytes[at] == '"' || bytes[at] == '\n') {
        return true;
      }
    }
    return false;
  }

  private static void quote(byte[] bytes, int from, int to, TextBuffer out) {
    out.add('"');
    for (int start = from; start <= to; ) {
      int quote = Bytes.indexOf(bytes, start, to, (byte) '"');
      // Each stretch ends in a quote: the closing one, or one that is then doubled.
      out.add(bytes, start, quote).add('"');
      if (quote < to) {
        out.add('"');
      }
      start = quote + 1;
    }
  }
}
