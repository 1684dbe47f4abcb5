package dev.bigdiff.base.internal;

import static dev.bigdiff.base.internal.TempFile.BLOCK_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempFileTest {
  private final Random random = new Random(10);

  @TempDir
  Path folder;

  private byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static byte[] read(TempFile file, long position, int length) {
    byte[] bytes = new byte[length + 3];
    file.read(position, bytes, 3, length);
    return Arrays.copyOfRange(bytes, 3, bytes.length);
  }

  private int anyLength() {
    return switch (random.nextInt(4)) {
      case 0 -> random.nextInt(20);
      case 1 -> BLOCK_BYTES * random.nextInt(3);
      default -> random.nextInt(1 << random.nextInt(19));
    };
  }

  @Test
  void anyStretchComesBackAsItWasAppended() {
    ByteBuilder expected = new ByteBuilder();
    try (TempFile file = new TempFile(folder)) {
      for (int step = 0; step < 2000; step++) {
        if (random.nextInt(4) == 0) {
          expected.setLength(Math.max(0, expected.length() - 3 * anyLength()));
          file.truncate(expected.length());
        } else {
          byte[] bytes = randomBytes(anyLength() + 1);
          assertThat(file.append(bytes, 1, bytes.length - 1)).isEqualTo(expected.length());
          expected.write(bytes, 1, bytes.length - 1);
        }
        int from = Math.max(0, expected.length() - anyLength());
        int to = Math.min(expected.length(), from + anyLength());
        assertThat(read(file, from, to - from))
            .isEqualTo(Arrays.copyOfRange(expected.array(), from, to));
      }
    }
  }

  @Test
  void blocksAreWrittenInAnyOrder() {
    byte[] first = randomBytes(300_001);
    byte[] second = randomBytes(5);
    try (TempFile file = new TempFile(folder)) {
      long firstAt = file.reserveBlocks(first.length);
      long secondAt = file.reserveBlocks(second.length);
      file.write(secondAt, second, 0, second.length);
      file.write(firstAt, first, 0, first.length);
      assertThat(read(file, firstAt, first.length)).isEqualTo(first);
      assertThat(read(file, secondAt, second.length)).isEqualTo(second);
    }
  }

  @Test
  void aChangedZeroedOrMisplacedBlockIsNoticed() {
    int stored = BLOCK_BYTES + Integer.BYTES;
    for (int round = 0; round < 60; round++) {
      RawTempFile raw = new RawTempFile(folder);
      try (TempFile file = new TempFile(raw)) {
        file.append(randomBytes(4 * BLOCK_BYTES), 0, 4 * BLOCK_BYTES);
        byte[] block = new byte[stored];
        if (round % 3 > 0) {
          raw.read(round % 3L * stored, block, 0, stored);
        }
        block[random.nextInt(stored)] ^= (byte) (round % 3 == 1 ? 1 << random.nextInt(8) : 0);
        raw.write(stored, block, 0, stored);

        assertThatThrownBy(() -> read(file, BLOCK_BYTES + 7, 1)).hasMessageContaining("damaged");
      }
    }
  }
}
