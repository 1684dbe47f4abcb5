package dev.bigdiff.text.internal.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.base.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinesTest {
  @Test
  void linesStartAfterEachNewlineAtAnyDensity() {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      byte[] bytes = new byte[round % 100 == 0 ? (2 << 20) + round / 100 : random.nextInt(700)];
      int spacing = 1 + round % 70;
      List<Long> expected = new ArrayList<>(List.of(0L));
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) (random.nextInt(spacing) == 0 ? '\n' : random.nextInt(256));
        if (bytes[at] == '\n' || at == bytes.length - 1) {
          expected.add(at + 1L);
        }
      }
      Lines lines = new Lines("text", new Content.Held(bytes), Limits.defaults());
      assertThat(IntStream.rangeClosed(0, lines.count()).mapToObj(lines::start).toList())
          .isEqualTo(expected);
    }
  }
}
