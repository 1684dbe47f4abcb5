package dev.bigdiff.bench.rows;

import dev.bigdiff.bench.data.Side;
import dev.bigdiff.bench.harness.Contender;
import dev.bigdiff.bench.harness.Stage;
import java.util.List;

/** Both sides arrive through pipes. */
record PipedProblem(RowsProblem rows) implements OnRows {
  @Override
  public List<Contender> contenders(Stage stage) {
    List<String> cats =
        rows.bigdiff().files(stage).stream().map(file -> "cat '" + file + "'").toList();
    List<String> pipes = List.of(Contender.pipe(0).toString(), Contender.pipe(1).toString());
    return List.of(
        rows.bigdiff().writingFiles(stage, pipes).readingPipes(cats),
        rows.duckDb()
            .contender(stage, side -> Contender.pipe(side == Side.LEFT ? 0 : 1))
            .readingPipes(cats));
  }
}
