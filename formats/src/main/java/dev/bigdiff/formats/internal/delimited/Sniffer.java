package dev.bigdiff.formats.internal.delimited;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Excerpt;
import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.formats.internal.input.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a part's delimiter: the one that splits its first lines into the same number of fields. */
final class Sniffer {
  /** Control characters come first: they are rarely text, so where they fit they are meant. */
  private static final byte[] CANDIDATES = {1, '\t', ',', ';', '|'};

  private static final int MOST_TITLE_LINES = 6;

  private final PartHead head;
  private final ReadOptions options;
  private final Window window;
  private final ReadLimits limits;

  Sniffer(PartHead head, ReadOptions options, Window window, ReadLimits limits) {
    this.head = head;
    this.options = options;
    this.window = window;
    this.limits = limits;
  }

  /** The sample under the right delimiter, or null for a part with no records. */
  @Nullable
  Sample sniff() {
    if (options.delimiter() == null) {
      head.refuseBinary();
    }
    Sample sample = bestSample();
    if (sample != null && options.header()) {
      refuseTitle(sample);
    }
    return sample;
  }

  /** A spreadsheet pads a title with empty cells, which would otherwise pass for column names. */
  private void refuseTitle(Sample sample) {
    List<String> names = sample.firstLine();
    if (options.delimiter() == null
        && names.size() > 2
        && String.join("", names.subList(1, names.size())).isBlank()) {
      throw new BigDiffException(
          head.part().name() + " starts with " + Excerpt.quote(names.get(0))
              + " and empty cells, which is a title rather than a header; pass over the lines above the header with --skip N");
    }
  }

  private @Nullable Sample bestSample() {
    if (options.delimiter() != null) {
      return sample((byte) options.delimiter().charValue());
    }
    Byte declared = head.declaredDelimiter();
    if (declared != null) {
      return sample(declared);
    }
    Sample best = null;
    for (byte candidate : CANDIDATES) {
      Sample sample = splittingSample(candidate);
      if (sample != null && sample.wellFormed() && candidate < ' ') {
        return sample;
      }
      if (sample != null) {
        best = best == null ? sample : better(best, sample);
      }
    }
    if (best == null) {
      refuseLinesAboveATable();
      return sample((byte) ',');
    }
    return best;
  }

  /** A first line that nothing splits is one column, unless a table starts a few lines down. */
  private void refuseLinesAboveATable() {
    for (int skip = options.skip() + 1; skip <= options.skip() + MOST_TITLE_LINES; skip++) {
      Sniffer below =
          new Sniffer(new PartHead(head.part(), window, skip, limits), options, window, limits);
      for (byte candidate : CANDIDATES) {
        Sample sample = below.splittingSample(candidate);
        if (sample != null && sample.wellFormed() && sample.rows() > 0) {
          throw new BigDiffException(
              head.part().name() + " has no " + sample.dialect().delimiterName()
                  + " in its first line, but has a table below it; pass over the title with --skip "
                  + skip + ", or for one column name a --delimiter that the file lacks");
        }
      }
    }
  }

  /** Where neither fits, the wider one makes the scan name the line that is at fault. */
  private Sample better(Sample a, Sample b) {
    if (a.wellFormed() && b.wellFormed()) {
      throw new BigDiffException(
          head.part().name() + " could be split at each " + a.dialect().delimiterName()
              + " or at each " + b.dialect().delimiterName() + "; say which with --delimiter");
    }
    if (a.wellFormed() != b.wellFormed()) {
      return a.wellFormed() ? a : b;
    }
    return a.dialect().width() >= b.dialect().width() ? a : b;
  }

  /** Null unless the delimiter splits the first line. */
  private @Nullable Sample splittingSample(byte delimiter) {
    return head.splitsFirstLine(dialect(delimiter)) ? sample(delimiter) : null;
  }

  private @Nullable Sample sample(byte delimiter) {
    return Sample.take(head, dialect(delimiter), options.header(), window, limits);
  }

  private Dialect dialect(byte delimiter) {
    return new Dialect(
        delimiter, options.quoted(), 1, false, options.nullText(), options.nullText() != null);
  }
}
