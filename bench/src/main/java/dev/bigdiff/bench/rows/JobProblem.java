package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.harness.Contender;
import dev.bigdiff.bench.harness.Stage;
import dev.bigdiff.bench.peers.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Each part of left against right's part of the same name, as one job. */
record JobProblem(RowsProblem rows) implements OnRows {
  private static final String JOB = """
      comparisons:
        - {left: 'left#*.csv', right: 'right#*.csv', key: id}
      """;

  @Override
  public void generate(Path folder) throws IOException {
    rows.generate(folder);
    Files.writeString(folder.resolve("job.yaml"), JOB);
  }

  @Override
  public List<Contender> contenders(Stage stage) {
    Path out = stage.output().resolve("changes");
    List<String> arguments = new ArrayList<>(
        List.of("run", stage.inputs().resolve("job.yaml").toString(), "--out", out.toString()));
    arguments.addAll(stage.bigdiffLimits());
    List<String> copies = new ArrayList<>();
    List<Path> results = new ArrayList<>();
    for (int part = 0; part < rows.tables().parts(); part++) {
      String name = Storage.partName(part);
      results.add(stage.output().resolve(name));
      copies.add(DuckDb.copy(
          rows.duckDb().query(stage, side -> rows.path(stage.inputs(), side).resolve(name)),
          results.get(part)));
    }
    return List.of(
        Contender.bigdiff(arguments, 1, () -> {
          try (Stream<Path> folders = Files.list(out)) {
            rows.bigdiff().checkRows(folders.toList());
          }
        }),
        DuckDb.running(copies, stage, () -> rows.duckDb().check(results)));
  }
}
