package dev.bigdiff.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultTableTest {
  @Test
  void judgesMediansAgainstEachKindOfTarget() {
    List<String> lines = new ArrayList<>();
    ResultTable table = new ResultTable(lines::add);
    Measurement fast = Measurement.summarise(List.of(
        new Measurement(9, 1 << 20, 0), new Measurement(1, 3 << 20, 0), new Measurement(2, 0, 0)));
    Measurement slow = new Measurement(9, 2L << 30, 5 << 20);

    table.add(workload(new Target.Faster(4)), 1, Map.of("bigdiff", fast, "peer", slow));
    table.add(workload(new Target.Faster(5)), 0.5, Map.of("bigdiff", fast, "peer", slow));
    table.add(workload(new Target.Within(4)), 1, Map.of("bigdiff", slow, "peer", fast));

    assertThat(lines.subList(2, lines.size()))
        .containsExactly(
            "| w | 2.00 s | 3M |  | peer | 9.00 s | 2G | 5M | 4.50× | 4× | met |",
            "| w, scale 0.5 | 2.00 s | 3M |  | peer | 9.00 s | 2G | 5M | 4.50× | 5× | missed |",
            "| w | 9.00 s | 2G | 5M | peer | 2.00 s | 3M |  | 4.50× as long | at most 4× | missed |");
  }

  private static Workload workload(Target target) {
    return Workload.of("w", target, scale -> {
      throw new AssertionError("a table generates nothing");
    });
  }
}
