package dev.bigdiff.text.internal.lines;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LineHashTest {
  @Test
  void everyBitAndTheLengthCountButNotThePlace() {
    LineHash hash = new LineHash.Folding(new Random(1).nextLong(), new Random(2).nextLong());
    Set<Long> seen = new HashSet<>();
    for (int length = 0; length < 100; length++) {
      byte[] line = new byte[length];
      assertThat(seen.add(hash.of(line, 0, length))).isTrue();
      for (int bit = 0; bit < 8 * length; bit++) {
        line[bit / 8] = (byte) (1 << bit % 8);
        assertThat(seen.add(hash.of(line, 0, length))).isTrue();
        byte[] surrounded = new byte[length + 20];
        Arrays.fill(surrounded, (byte) -1);
        System.arraycopy(line, 0, surrounded, 9, length);
        assertThat(hash.of(surrounded, 9, 9 + length)).isEqualTo(hash.of(line, 0, length));
        line[bit / 8] = 0;
      }
    }
  }
}
