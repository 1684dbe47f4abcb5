package dev.bigdiff.parquet.internal;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.base.internal.TempFile;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.ReadLimits;
import java.util.Arrays;

/**
 * Turns columns into rows by way of a temporary file, where a page of each does not fit in memory.
 * Each column's cells are written one after another, behind their lengths, and read back in pieces.
 */
final class Spool implements AutoCloseable {
  private static final int LEAST_PIECE = 64;
  private static final int LARGEST_PIECE = 128 << 10;

  private final ReadLimits limits;
  private final TempFile file;
  private final int pieceBytes;
  private final ByteBuilder pending = new ByteBuilder();
  private final Stretch[] stretches;

  Spool(int columns, long memory, ReadLimits limits) {
    this.limits = limits;
    file = new TempFile(limits.temp());
    pieceBytes = Math.clamp(memory / 4 / columns, LEAST_PIECE, LARGEST_PIECE);
    stretches = new Stretch[columns];
    Arrays.setAll(stretches, i -> new Stretch());
  }

  /** Replaces the content with the rows at these rising locators. */
  Cells[] fill(ColumnSet columns, long[] locators) {
    file.truncate(0);
    columns.readByColumn(locators[0], locators[locators.length - 1] + 1, (index, cells) -> {
      long start = file.size();
      for (int i = 0; i < locators.length; i++) {
        if (i > 0 && locators[i] > locators[i - 1] + 1) {
          cells.skip(locators[i] - locators[i - 1] - 1);
        }
        add(cells);
      }
      flush();
      stretches[index].reset(start, file.size());
    });
    return stretches;
  }

  private void add(Cells cells) {
    int at = pending.length();
    pending.reserve(Integer.BYTES);
    pending.setLength(at + Integer.BYTES);
    int length = cells.next(pending) ? pending.length() - at - Integer.BYTES : Fields.NULL;
    if (length > limits.recordBytes()) {
      throw new Unreadable(limits.tooLarge());
    }
    Bytes.putInt(pending.array(), at, length);
    if (pending.length() >= LARGEST_PIECE) {
      flush();
    }
  }

  private void flush() {
    file.append(pending.array(), 0, pending.length());

    pending.clear();
  }

  @Override
  public void close() {
    file.close();
  }

  /** One column's cells in the file. */
  private final class Stretch implements Cells {
    private final byte[] piece = new byte[pieceBytes];
    private long pieceStart;
    private int at;
    private int filled;
    private long end;

    void reset(long from, long to) {
      pieceStart = from;
      end = to;
      at = 0;
      filled = 0;
    }

    @Override
    public boolean next(ByteBuilder out) {
      int length = nextLength();
      if (length == Fields.NULL) {
        return false;
      }
      if (length <= filled - at) {
        out.write(piece, at, length);
      } else {
        file.read(pieceStart + at, out.reserve(length), out.length(), length);
        out.setLength(out.length() + length);
      }
      at += length;
      return true;
    }

    @Override
    public void skip(long rows) {
      for (long row = 0; row < rows; row++) {
        int length = nextLength();
        at += Math.max(0, length);
      }
    }

    private int nextLength() {
      if (filled - at < Integer.BYTES) {
        pieceStart += at;
        at = 0;
        filled = (int) Math.min(piece.length, end - pieceStart);
        file.read(pieceStart, piece, 0, filled);
      }
      at += Integer.BYTES;
      return Bytes.getInt(piece, at - Integer.BYTES);
    }
  }
}
