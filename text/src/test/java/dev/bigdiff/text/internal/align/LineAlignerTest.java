package dev.bigdiff.text.internal.align;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.text.Algorithm;
import dev.bigdiff.text.Delta;
import dev.bigdiff.text.internal.lines.Content;
import dev.bigdiff.text.internal.lines.LineHash;
import dev.bigdiff.text.internal.lines.Lines;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LineAlignerTest {
  private static final LineHash COLLIDING = (bytes, from, to) -> 7;

  private final LineAligner aligner =
      new LineAligner(lines("a\nb\nc\n"), lines("x\nb\ny\n"), Set.of(), Limits.defaults());

  private static Lines lines(String text) {
    return new Lines("text", new Content.Held(text.getBytes(UTF_8)), Limits.defaults());
  }

  @Test
  void collidingHashesNeverHideAChange() {
    AtomicInteger attempts = new AtomicInteger();
    List<Delta> deltas = aligner.align(
        Algorithm.HISTOGRAM, () -> attempts.getAndIncrement() == 0 ? COLLIDING : LineHash.fresh());
    assertThat(deltas).containsExactly(new Delta(0, 1, 0, 1), new Delta(2, 3, 2, 3));
    assertThatThrownBy(() -> aligner.align(Algorithm.HISTOGRAM, () -> COLLIDING))
        .isInstanceOf(BigDiffException.class);
  }
}
