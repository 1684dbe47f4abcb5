package dev.bigdiff.base.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarkIndexTest {
  @Test
  void findsWhatAPlainLoopFinds() {
    Random random = new Random(1);
    MarkIndex index = new MarkIndex((byte) ',', true);
    for (int round = 0; round < 200; round++) {
      int length = random.nextInt(20_000);
      byte[] text = new byte[length + MarkIndex.PADDING];
      random.nextBytes(text);
      if (round % 5 == 0) {
        Arrays.fill(text, (byte) ',');
      }
      int from = random.nextInt(length + 1);
      int[] expected = IntStream.range(from, length)
          .filter(at -> text[at] == ',' || text[at] == '"' || (text[at] >= 0 && text[at] < ' '))
          .toArray();

      int[] marks = index.index(text, from, length);

      assertThat(Arrays.copyOf(marks, expected.length)).isEqualTo(expected);
      assertThat(marks[expected.length]).isGreaterThanOrEqualTo(length);
    }
  }
}
