package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.harness.Check;
import dev.bigdiff.bench.harness.Contender;
import dev.bigdiff.bench.harness.Stage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A comparison with a report, beside the same without. */
record ReportProblem(RowsProblem rows, String fileName) implements OnRows {
  @Override
  public List<Contender> contenders(Stage stage) {
    Path report = stage.output().resolve(fileName);
    Contender with = rows.bigdiff().underRules(stage, List.of("--report", report.toString()));
    return List.of(
        new Contender(with.tool(), with.command(), with.exitStatus(), () -> {
          with.check().run();
          Check.expect("presence of a report", true, Files.size(report) > 0);
        }),
        rows.bigdiff().underRules(stage, List.of()).named("no-report"));
  }
}
