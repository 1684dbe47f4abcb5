package dev.bigdiff.formats.internal.delimited;

import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.base.internal.MarkIndex;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.formats.internal.input.Window;

/**
 * A fast path for scans that want only each record's first few fields. It takes lines that have no
 * quotes and the right number of delimiters, which it counts without listing them, and stops at the
 * first line of any other kind. {@link RecordParser} would give the same rows.
 */
final class PlainLineSkimmer {
  /** Past this many, finding the fields one by one is slower than listing every mark. */
  static final int MOST_FIELDS = 4;

  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

  /** Delimiters are counted in the eight bytes of a word, each of which holds up to 255. */
  private static final int LONGEST_STRETCH = 254 * Long.BYTES;

  private final Window window;
  private final byte delimiter;
  private final long delimiters;
  private final long pastSpecial;
  private final int width;
  private final int wantedFields;
  private final int recordLimit;
  private int delimitersFound;

  PlainLineSkimmer(Dialect dialect, Window window, int wantedFields, int recordLimit) {
    this.window = window;
    this.wantedFields = wantedFields;
    this.recordLimit = recordLimit;
    delimiter = dialect.delimiter();
    delimiters = Bytes.EACH_BYTE * delimiter;
    pastSpecial = MarkIndex.pastSpecial(dialect.quoted());
    width = dialect.width();
  }

  /** Adds lines that start in {@code [from, stop)}, and returns the start of the first it did not. */
  int skim(int from, int stop, RowBatch batch) {
    byte[] data = window.data();
    long firstLocator = window.part().locator(window.position());
    int start = from;
    while (start < stop) {
      int next = skimLine(data, start, batch, firstLocator);
      if (next < 0) {
        break;
      }
      start = next;
    }
    return start;
  }

  /** Returns where the next line starts, or -1 for a line that is not plain. */
  private int skimLine(byte[] data, int start, RowBatch batch, long firstLocator) {
    if (data[start] == '\n') {
      return start + 1;
    }
    int end = findSpecial(data, start);
    int length = end - start;
    if (end >= window.end()
        || (data[end] != '\n' && data[end] != '\r')
        || delimitersFound != width - 1
        || length < width
        || length > recordLimit) {
      return -1;
    }
    int[] bounds = batch.bounds();
    int slot = batch.size() * batch.stride();
    bounds[slot + 2 * width] = start;
    bounds[slot + 2 * width + 1] = end;
    bounds[slot] = start;
    bounds[slot + 1] = fieldEnd(data, start, end);
    for (int field = 1; field < wantedFields; field++) {
      slot += 2;
      bounds[slot] = bounds[slot - 1] + 1;
      bounds[slot + 1] = fieldEnd(data, bounds[slot], end);
    }
    batch.add(firstLocator + start);
    return end + 1;
  }

  /** The first quote or control character that is not a delimiter, counting those on the way. */
  private int findSpecial(byte[] data, int start) {
    delimitersFound = 0;
    int at = start;
    while (at < window.end()) {
      int limit = Math.min(window.end(), at + LONGEST_STRETCH);
      long counts = 0;
      for (; at < limit; at += 2 * Long.BYTES) {
        long second = Bytes.getLong(data, at + Long.BYTES);
        long first = Bytes.getLong(data, at);
        long inFirst = Bytes.equalBytes(first, delimiters);
        long inSecond = Bytes.equalBytes(second, delimiters);
        long firstSpecial = special(first, inFirst);
        long secondSpecial = special(second, inSecond);
        if (((firstSpecial | secondSpecial) & Bytes.HIGH_BITS) != 0) {
          firstSpecial &= Bytes.HIGH_BITS;
          secondSpecial &= Bytes.HIGH_BITS;
          // Either word is as likely to hold it, so a branch here would be mispredicted.
          long beforeFirst = (firstSpecial - 1) & ~firstSpecial;
          long firstIsPlain = beforeFirst >> 63;
          long beforeSecond = (secondSpecial - 1) & ~secondSpecial & firstIsPlain;
          delimitersFound += sumOfBytes(
              counts + ((inFirst & beforeFirst) >>> 7) + ((inSecond & beforeSecond) >>> 7));
          return at
              + ((Long.numberOfTrailingZeros(firstSpecial)
                      + (Long.numberOfTrailingZeros(secondSpecial) & (int) firstIsPlain))
                  >>> 3);
        }
        counts += (inFirst >>> 7) + (inSecond >>> 7);
      }
      delimitersFound += sumOfBytes(counts);
    }
    return at;
  }

  /** The lowest byte whose top bit this sets is a quote or a control character, and no delimiter. */
  private long special(long word, long foundDelimiters) {
    return ((word ^ MarkIndex.QUOTE_FLIP) - pastSpecial) & ~(word | foundDelimiters);
  }

  private int fieldEnd(byte[] data, int start, int lineEnd) {
    long found = Bytes.equalBytes(Bytes.getLong(data, start), delimiters);
    // The end of a short field, which most keys are, is found without a loop.
    return Math.min(
        lineEnd,
        found != 0
            ? start + (Long.numberOfTrailingZeros(found) >>> 3)
            : Bytes.indexOf(data, start + Long.BYTES, lineEnd, delimiter));
  }

  private static int sumOfBytes(long counts) {
    return (int)
        ((((counts & EVEN_BYTES) + (counts >>> 8 & EVEN_BYTES)) * 0x0001000100010001L) >>> 48);
  }
}
