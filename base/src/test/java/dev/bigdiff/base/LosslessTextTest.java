package dev.bigdiff.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class LosslessTextTest {
  @Test
  void anyBytesSurviveTheTripThroughText() {
    Random random = new Random(4);
    for (int round = 0; round < 5000; round++) {
      byte[] bytes = new byte[random.nextInt(8)];
      random.nextBytes(bytes);
      assertThat(LosslessText.encode(LosslessText.decode(bytes, 0, bytes.length)))
          .isEqualTo(bytes);
    }
  }
}
