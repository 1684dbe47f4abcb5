package dev.bigdiff.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.base.Progress;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  @Test
  void staysQuietAtFirstThenShowsRateAndTimeLeftAndErasesItself() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AtomicLong nanos = new AtomicLong();
    try (ProgressBar bar = new ProgressBar(new PrintStream(out, true, UTF_8), 80, nanos::get)) {
      nanos.set(500_000_000);
      bar.update(Progress.Stage.READING, 1 << 20, 1000 << 20);
      assertThat(out.size()).isZero();
      nanos.set(25_000_000_000L);
      bar.update(Progress.Stage.READING, 250 << 20, 1000 << 20);
    }
    assertThat(out.toString(UTF_8))
        .isEqualTo("\r\033[Kreading  █████░░░░░░░░░░░░░░░ 25%  10M/s  1m 15s left\r\033[K");
  }
}
