package dev.bigdiff.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PermutationTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 1023, 1024, 1025, 50_000})
  void givesEachNumberOnce(long size) {
    Permutation order = new Permutation(size, 1);

    assertThat(LongStream.range(0, size).map(order::at).sorted().toArray())
        .isEqualTo(LongStream.range(0, size).toArray());
  }

  @Test
  void scattersNeighboursAcrossBillions() {
    long size = 5_000_000_000L;
    Permutation order = Side.LEFT.order(size);

    double meanGap = LongStream.range(0, 10_000)
        .map(i -> Math.abs(order.at(i) - order.at(i + 1)))
        .average()
        .orElseThrow();

    // Two independent uniform points lie a third of the range apart.
    assertThat(meanGap / size).isBetween(0.32, 0.35);
  }
}
