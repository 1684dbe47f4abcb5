package dev.bigdiff.bench.text;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.bench.Rig;
import dev.bigdiff.bench.harness.Contender;
import dev.bigdiff.bench.harness.Trial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextWorkloadsTest {
  @ParameterizedTest
  @CsvSource({
    "lines-myers, diff",
    "shuffled-lines, diff",
    "source, jgit",
    "side-by-side, diff",
    "word-diff, git",
    "folders, diff",
    "patch, patch",
    "merge, git"
  })
  void aPeersAnswerPassesAndADamagedOneDoesNot(String workload, String tool, @TempDir Path folder)
      throws Exception {
    Rig rig = Rig.of(workload, folder);
    Contender peer = rig.contender(tool);
    Trial.run(peer, rig.stage());
    Path answer = rig.stage().standardOutput();
    List<String> lines = new ArrayList<>(Files.readAllLines(answer));
    lines.set(lines.size() / 2, "+wrong");
    Files.write(answer, lines);
    assertThatThrownBy(peer.check()::run)
        .isInstanceOf(BigDiffException.class)
        .hasMessageStartingWith("wrong");
  }
}
