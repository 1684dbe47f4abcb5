package dev.bigdiff.formats.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Undoes compression and foreign encodings, both told by a stream's first bytes. */
final class Decoding {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final byte[] GZIP = {0x1F, (byte) 0x8B};
  private static final byte[] ZSTD = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

  /** A frame of notes, with which parallel zstd starts its output. */
  private static final byte[] ZSTD_SKIPPABLE = {0x50, 0x2A, 0x4D, 0x18};

  private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final byte[] UTF_16_BIG = {(byte) 0xFE, (byte) 0xFF};
  private static final byte[] UTF_16_LITTLE = {(byte) 0xFF, (byte) 0xFE};

  private InputStream stream;
  private String compression = "";
  private Charset charset;

  /** Takes the encoding that the user named, if any. A byte order mark overrules it. */
  Decoding(InputStream raw, @Nullable Charset named, int windowBytes) throws IOException {
    stream = raw;
    if (startsWith(GZIP)) {
      compression = "gzip";
      // The JDK's reader takes a damaged second member for the end of the file.
      stream = GzipCompressorInputStream.builder()
          .setInputStream(new BufferedInputStream(stream, BUFFER_BYTES))
          .setDecompressConcatenated(true)
          .get();
    } else if (startsWith(ZSTD) || startsWith(ZSTD_SKIPPABLE)) {
      compression = "zstd";
      stream = Zstd.open(stream, windowBytes);
    }
    charset = named == null || startsWith(UTF_8_MARK) ? UTF_8 : named;
    if (!charset.name().contains("UTF-32")
        && (startsWith(UTF_16_BIG) || startsWith(UTF_16_LITTLE))) {
      charset = StandardCharsets.UTF_16;
    }
    if (!charset.equals(UTF_8)) {
      // A decoder of our own reports bad bytes, where a Reader's would merge them into U+FFFD.
      Reader text = new InputStreamReader(stream, charset.newDecoder());
      stream = ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
    }
  }

  /** The content as UTF-8. */
  InputStream stream() {
    return stream;
  }

  /** The compression's name, or empty. */
  String compression() {
    return compression;
  }

  Charset charset() {
    return charset;
  }

  /** Whether the content is the stream's own bytes. */
  boolean isPlain() {
    return compression.isEmpty() && charset.equals(UTF_8);
  }

  private boolean startsWith(byte[] magic) throws IOException {
    PushbackInputStream peekable = stream instanceof PushbackInputStream already
        ? already
        : new PushbackInputStream(stream, Integer.BYTES);
    stream = peekable;
    byte[] first = peekable.readNBytes(magic.length);
    peekable.unread(first);
    return Arrays.equals(first, magic);
  }

  /** Apart, so that the native library loads only for a file that needs it. */
  private static final class Zstd {
    static InputStream open(InputStream in, int windowBytes) throws IOException {
      try {
        // The window lies outside the heap, so it is bounded here.
        return new ZstdInputStreamNoFinalizer(in)
            .setLongMax(Integer.numberOfTrailingZeros(windowBytes));
      } catch (LinkageError e) {
        throw new IOException("the zstd library did not load from the temporary folder", e);
      }
    }
  }
}
