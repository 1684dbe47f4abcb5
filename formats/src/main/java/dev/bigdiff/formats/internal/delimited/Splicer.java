package dev.bigdiff.formats.internal.delimited;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.formats.internal.input.Part;
import dev.bigdiff.formats.internal.input.PartReader;
import java.io.IOException;
import java.io.OutputStream;

/** Copies a part's text to a stream, with records cut out, replaced and appended. One thread uses it at a time. */
final class Splicer {
  private static final int BLOCK_BYTES = 256 << 10;

  private final Part part;
  private final OutputStream out;
  private final PartReader reader = new PartReader();
  private final byte[] block = new byte[BLOCK_BYTES];
  private final ByteBuilder pending = new ByteBuilder();
  private final byte[] lineEnd;
  private final long textStart;
  private long blockStart;
  private int blockLength;
  private long position;
  private long written;
  private byte lastWritten;
  private boolean copiedRest;
  private boolean lacksLastLineEnd;
  private boolean hasEndMark;

  /** The first line starts at {@code textStart}, and {@code firstLineEnd} is where it has its line end, or would. */
  Splicer(Part part, long textStart, long firstLineEnd, OutputStream out) {
    this.part = part;
    this.out = out;
    this.textStart = textStart;
    lineEnd = (byteAt(firstLineEnd) != '\r'
            ? "\n"
            : byteAt(firstLineEnd + 1) == '\n' ? "\r\n" : "\r")
        .getBytes(US_ASCII);
  }

  /** Drops the record in {@code [start, end)} with its line end. */
  void cut(long start, long end) throws IOException {
    copyTo(start);
    position = end + (byteAt(end) == '\r' && byteAt(end + 1) == '\n' ? 2 : 1);
  }

  void replace(long start, long end, byte[] record, int from, int length) throws IOException {
    copyTo(start);
    write(record, from, length);
    position = end;
  }

  /** A file whose last line has no line end stays so. */
  void append(byte[] record, int from, int length) throws IOException {
    copyRest();
    if (lacksLastLineEnd) {
      write(lineEnd, 0, lineEnd.length);
    }
    write(record, from, length);
    if (!lacksLastLineEnd) {
      write(lineEnd, 0, lineEnd.length);
    }
  }

  void finish() throws IOException {
    copyRest();
    if (hasEndMark) {
      pending.write(Dialect.END_MARK);
    }
    pending.drainTo(out);
    out.close();
  }

  private void copyRest() throws IOException {
    if (!copiedRest) {
      copyTo(Long.MAX_VALUE);
      copiedRest = true;
      // New records go before the mark, at which some programs stop reading.
      hasEndMark =
          lastWritten == Dialect.END_MARK && position > 1 && isLineEnd(byteAt(position - 2));
      if (hasEndMark) {
        pending.setLength(pending.length() - 1);
      }
      lacksLastLineEnd = written > textStart && !hasEndMark && !isLineEnd(lastWritten);
    }
  }

  private static boolean isLineEnd(int value) {
    return value == '\n' || value == '\r';
  }

  private void copyTo(long end) throws IOException {
    while (position < end && byteAt(position) >= 0) {
      int from = (int) (position - blockStart);
      int length = (int) Math.min(blockLength - from, end - position);
      write(block, from, length);
      position += length;
    }
  }

  private void write(byte[] bytes, int from, int length) throws IOException {
    if (length == 0) {
      return;
    }
    // Draining first keeps the last byte at hand.
    if (pending.length() >= BLOCK_BYTES) {
      Workers.checkRunning();
      pending.drainTo(out);
    }
    pending.write(bytes, from, length);
    written += length;
    lastWritten = bytes[from + length - 1];
  }

  /** Brings an offset into the block, and gives -1 past the end. */
  private int byteAt(long offset) {
    if (offset < blockStart || offset >= blockStart + blockLength) {
      blockStart = offset;
      blockLength = reader.read(part, offset, block, 0, block.length);
    }
    return offset < blockStart + blockLength ? block[(int) (offset - blockStart)] & 0xFF : -1;
  }

  /** Each thread calls this as its turn ends, since only the thread that mapped a file may use the mapping. */
  void release() {
    reader.close();
  }
}
