package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.data.Side;
import dev.bigdiff.bench.harness.Check;
import dev.bigdiff.bench.harness.Contender;
import dev.bigdiff.bench.harness.Stage;
import dev.bigdiff.bench.peers.DuckDb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Storing a hash of each of left's rows under its key. DuckDB stores its own hash, in Parquet. */
record SnapshotMaking(RowsProblem rows) implements OnRows {
  @Override
  public List<Contender> contenders(Stage stage) {
    Path left = rows.path(stage.inputs(), Side.LEFT);
    Path result = stage.output().resolve("stored");
    List<String> arguments = new ArrayList<>(
        List.of("snapshot", left.toString(), "--key", "id", "-o", result.toString()));
    arguments.addAll(stage.bigdiffLimits());
    Contender equal =
        Contender.bigdiff(List.of("rows", result.toString(), left.toString()), 0, () -> {});
    String copy =
        "COPY (SELECT id, hash(" + String.join(", ", rows.tables().columns()) + ") AS h FROM "
            + DuckDbRows.readText(rows.tables(), left, Side.LEFT) + ") TO " + DuckDb.literal(result)
            + " (FORMAT parquet)";
    return List.of(
        Contender.bigdiff(arguments, 0, equal::prepare),
        DuckDb.running(
            List.of(copy),
            stage,
            () -> Check.expect(
                "number of hashes",
                rows.expected().left(),
                DuckDb.number(
                    "SELECT count(h) FROM read_parquet(" + DuckDb.literal(result) + ")"))));
  }
}
