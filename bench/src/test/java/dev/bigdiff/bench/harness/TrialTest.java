package dev.bigdiff.bench.harness;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrialTest {
  @TempDir
  Path folder;

  @Test
  void aWrongAnswerFailsAndNamesTheTool() {
    assertThatThrownBy(() -> run("printf 41"))
        .hasMessage("shell: wrong sum: expected 42, but found 41");
  }

  @Test
  void aWrongStatusFailsWithTheToolsMessage() {
    assertThatThrownBy(() -> run("printf 42; echo no room >&2; exit 2"))
        .hasMessage("shell ended with status 2, not 0: no room");
  }

  private void run(String script) throws Exception {
    Stage stage = new Stage(folder, folder.resolve("out"), folder.resolve("temp"), null);
    Check check = () -> Check.expect("sum", "42", Files.readString(stage.standardOutput()));
    Trial.run(new Contender("shell", List.of("sh", "-c", script), 0, check), stage);
  }
}
