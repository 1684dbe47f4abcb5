package dev.bigdiff.base.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BytesTest {
  @Test
  void equalSeesEveryByteOfEveryLengthAndNoOther() {
    for (int count = 0; count < 70; count++) {
      for (int changed = 0; changed < 90; changed++) {
        byte[] other = new byte[90];
        other[changed] = 1;
        assertThat(Bytes.equal(new byte[90], 1, other, 3, count))
            .isEqualTo(changed < 3 || changed >= 3 + count);
      }
    }
  }
}
