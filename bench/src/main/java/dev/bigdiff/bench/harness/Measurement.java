package dev.bigdiff.bench.harness;

import java.util.List;

/**
 * What a process cost.
 *
 * @param residentBytes peak resident memory, or 0 where it cannot be measured
 * @param tempBytes peak temporary disk
 */
public record Measurement(double seconds, long residentBytes, long tempBytes) {
  /** The median time, with the greatest memory and disk. */
  static Measurement summarise(List<Measurement> runs) {
    double[] times = runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
    return new Measurement(
        (times[(times.length - 1) / 2] + times[times.length / 2]) / 2,
        runs.stream().mapToLong(Measurement::residentBytes).max().orElseThrow(),
        runs.stream().mapToLong(Measurement::tempBytes).max().orElseThrow());
  }
}
