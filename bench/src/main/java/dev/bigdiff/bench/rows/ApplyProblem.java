package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.data.Digest;
import dev.bigdiff.bench.data.Side;
import dev.bigdiff.bench.harness.Check;
import dev.bigdiff.bench.harness.Contender;
import dev.bigdiff.bench.harness.Folders;
import dev.bigdiff.bench.harness.Stage;
import dev.bigdiff.bench.peers.DuckDb;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Left's file with the stored changes made in it, which then has right's rows. */
record ApplyProblem(RowsProblem rows) implements OnRows {
  @Override
  public Closeable start(Path inputs) throws IOException {
    Stage preparing = new Stage(inputs, inputs, inputs, null);
    rows.bigdiff().underRules(preparing, List.of()).prepare();
    return () -> Folders.delete(inputs.resolve("changes"));
  }

  @Override
  public List<Contender> contenders(Stage stage) {
    Path left = rows.path(stage.inputs(), Side.LEFT);
    Path changes = stage.inputs().resolve("changes");
    Path result = stage.output().resolve("applied.csv");
    Check check = () -> Check.expect(
        "lines",
        Digest.of(rows.path(stage.inputs(), Side.RIGHT)).tally(),
        Digest.of(result).tally());
    List<String> arguments = new ArrayList<>(
        List.of("apply", left.toString(), changes.toString(), "-o", result.toString()));
    arguments.addAll(stage.bigdiffLimits());
    // DuckDB does less: it checks no old value, and keeps no order.
    String query = "FROM " + read(left) + " ANTI JOIN (FROM " + read(changes.resolve("removed.csv"))
        + " UNION ALL FROM " + read(changes.resolve("changed-before.csv"))
        + ") USING (id) UNION ALL FROM "
        + read(changes.resolve("changed-after.csv")) + " UNION ALL FROM "
        + read(changes.resolve("added.csv"));
    return List.of(
        Contender.bigdiff(arguments, 0, check),
        DuckDb.running(List.of("COPY (" + query + ") TO " + DuckDb.literal(result)), stage, check));
  }

  /** As text, since the cells are only copied. */
  private String read(Path file) {
    return DuckDb.readCsv(
        file,
        true,
        rows.tables().columns().stream().map(name -> name + ": 'VARCHAR'").toList());
  }
}
