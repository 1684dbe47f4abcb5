package dev.bigdiff.text.internal.lines;

import dev.bigdiff.base.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * How a file holds its lines. Nearly every encoding ends a line with the byte of LF, and is compared
 * as it is. UTF-16 does not, so it is compared as UTF-8 and written back as it came.
 */
public enum Encoding {
  BYTES(StandardCharsets.UTF_8),
  UTF_16LE(StandardCharsets.UTF_16LE),
  UTF_16BE(StandardCharsets.UTF_16BE);

  private static final int MARK_BYTES = 2;

  private final Charset charset;

  Encoding(Charset charset) {
    this.charset = charset;
  }

  /** What the content's byte order mark declares. */
  public static Encoding of(Content content) {
    if (content.size() < MARK_BYTES) {
      return BYTES;
    }
    byte[] mark = new byte[MARK_BYTES];
    content.read(0, mark, MARK_BYTES);
    return switch ((mark[0] & 0xFF) << 8 | (mark[1] & 0xFF)) {
      case 0xFFFE -> UTF_16LE;
      case 0xFEFF -> UTF_16BE;
      default -> BYTES;
    };
  }

  /** The name in a patch and in messages. */
  public String label() {
    return this == BYTES ? "8-bit" : charset.name();
  }

  /** UTF-16 content as UTF-8, without its mark. */
  public Content decode(Content content, Limits limits) throws IOException {
    return Spool.collect(
        out -> recode(content, MARK_BYTES, charset, out, StandardCharsets.UTF_8), limits);
  }

  /** Writes what {@code lines} produces in this encoding. */
  public void encode(Spool.Producer lines, OutputStream out, Limits limits) throws IOException {
    if (this == BYTES) {
      lines.writeTo(out);
      return;
    }
    try (Content content = Spool.collect(lines, limits)) {
      out.write("\uFEFF".getBytes(charset));
      recode(content, 0, StandardCharsets.UTF_8, out, charset);
    }
  }

  private static void recode(
      Content content, long start, Charset from, OutputStream out, Charset to) throws IOException {
    Writer writer = new OutputStreamWriter(out, to);
    new InputStreamReader(new ContentStream(content, start), from.newDecoder()).transferTo(writer);
    writer.flush();
  }

  private static final class ContentStream extends InputStream {
    private final Window window;
    private final long size;
    private long position;

    ContentStream(Content content, long position) {
      this.window = new Window(content);
      this.size = content.size();
      this.position = position;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int length) {
      if (position == size) {
        return -1;
      }
      int count = (int) Math.min(length, size - position);
      window.show(position, position + count);
      System.arraycopy(window.bytes, window.from, into, from, count);
      position += count;
      return count;
    }
  }
}
