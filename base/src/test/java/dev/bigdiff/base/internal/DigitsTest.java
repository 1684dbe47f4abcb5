package dev.bigdiff.base.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DigitsTest {
  @Test
  void numbersOfEveryLengthReadAsTheJdkWritesThem() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 200_000; i++) {
      long value = i < 100_000 ? i : random.nextLong() >> random.nextInt(Long.SIZE);
      int scale = random.nextInt(Digits.LONG_DIGITS + 1);
      assertThat(written(out -> Digits.decimal(value, scale, out)))
          .isEqualTo(BigDecimal.valueOf(value, scale).toPlainString());
    }
  }

  @Test
  void timestampsReadAsTheJdkWritesThem() {
    SplittableRandom random = new SplittableRandom(2);
    DateTimeFormatter format = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
    for (int i = 0; i < 50_000; i++) {
      long second = random.nextLong(-62_167_219_200L, 253_402_300_800L);
      assertThat(written(out -> Digits.timestamp(second, 0, out)))
          .isEqualTo(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC).format(format));
    }
    assertThat(written(out -> Digits.time(838 * 3600 + 59 * 60 + 9, 50_000_000, out)))
        .isEqualTo("838:59:09.05");
  }

  private static String written(Consumer<ByteBuilder> writer) {
    ByteBuilder out = new ByteBuilder();
    writer.accept(out);
    return new String(out.toArray(), StandardCharsets.US_ASCII);
  }
}
