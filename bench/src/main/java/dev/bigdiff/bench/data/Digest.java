package dev.bigdiff.bench.data;

import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.bench.harness.Check;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What is kept of a list of lines: a tally in any order, and a checksum that depends on it. */
public record Digest(Tally tally, long sequence) {
  private static final int BUFFER = 256 << 10;

  public static Digest of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in);
    }
  }

  public static Digest of(InputStream in) throws IOException {
    Builder digest = new Builder();
    byte[] bytes = new byte[BUFFER];
    int end = 0;
    for (int count; (count = in.read(bytes, end, BUFFER - end)) > 0; ) {
      end += count;
      int start = 0;
      for (int newline;
          (newline = Bytes.indexOf(bytes, start, end, (byte) '\n')) < end;
          start = newline + 1) {
        digest.add(bytes, start, newline);
      }
      end -= start;
      System.arraycopy(bytes, start, bytes, 0, end);
    }
    Check.expect("number of bytes without a line end", 0, end);
    return digest.build();
  }

  public static final class Builder {
    private long count;
    private long checksum;
    private long sequence;

    public void add(byte[] bytes, int from, int to) {
      long hash = Tally.hash(bytes, from, to);
      checksum += hash;
      sequence += Dice.roll(hash, count++);
    }

    public Digest build() {
      return new Digest(new Tally(count, checksum), sequence);
    }
  }
}
