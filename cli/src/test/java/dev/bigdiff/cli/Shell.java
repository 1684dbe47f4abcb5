package dev.bigdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.base.LosslessText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A script in which {@code bigdiff} is the real launcher, run in a folder with a {@code TMPDIR} of its own. */
record Shell(Process process, Path out, Path err) {
  static Shell start(Path folder, Path temp, String script) throws IOException {
    Path out = Files.createTempFile(temp.getParent(), "out", "");
    Path err = Files.createTempFile(temp.getParent(), "err", "");
    ProcessBuilder builder = new ProcessBuilder("bash", "-o", "pipefail", "-c", script)
        .directory(folder.toFile())
        .redirectOutput(out.toFile())
        .redirectError(err.toFile());
    builder.environment().put("TMPDIR", temp.toString());
    builder.environment().merge("PATH", RowsRun.CHECKOUT + "/bin", (rest, own) -> own + ":" + rest);
    return new Shell(builder.start(), out, err);
  }

  RowsRun finish() throws IOException, InterruptedException {
    // The first run may have to build.
    boolean ended = process.waitFor(5, TimeUnit.MINUTES);
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    assertThat(ended).as("it hangs").isTrue();
    return new RowsRun(process.exitValue(), take(out), take(err));
  }

  private static String take(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Files.delete(file);
    return LosslessText.decode(bytes, 0, bytes.length);
  }
}
