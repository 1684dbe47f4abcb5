package dev.bigdiff.bench.harness;

import dev.bigdiff.base.BigDiffException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One run of one contender as a whole process, measured and then checked. */
public final class Trial {
  private static final long SAMPLE_MILLIS = 50;

  /** Asks the kernel for the true peak, which sampling would miss. Other systems differ. */
  private static final Path GNU_TIME = Path.of("/usr/bin/time");

  private static final boolean MEASURES_MEMORY =
      System.getProperty("os.name", "").equals("Linux") && Files.isExecutable(GNU_TIME);

  private Trial() {}

  /** Throws if the contender fails or its answer is wrong. Its output stays on the stage. */
  public static Measurement run(Contender contender, Stage stage)
      throws IOException, InterruptedException {
    Folders.empty(stage.output());
    Folders.empty(stage.temp());
    Path errors = stage.output().resolve("stderr");
    Path kibibytes = stage.output().resolve("peak-memory");
    List<String> command = new ArrayList<>();
    if (MEASURES_MEMORY) {
      command.addAll(List.of(GNU_TIME.toString(), "-q", "-f", "%M", "-o", kibibytes.toString()));
    }
    command.addAll(contender.command());
    ProcessBuilder builder = new ProcessBuilder(command)
        .redirectOutput(stage.standardOutput().toFile())
        .redirectError(errors.toFile());

    DiskGauge disk = new DiskGauge(stage);
    long start = System.nanoTime();
    Process process = builder.start();
    process.getOutputStream().close();
    while (!process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS)) {
      disk.sample();
    }
    double seconds = (System.nanoTime() - start) / 1e9;

    if (process.exitValue() != contender.exitStatus()) {
      throw new BigDiffException(contender.tool() + " ended with status " + process.exitValue()
          + ", not " + contender.exitStatus() + ": " + Files.readString(errors).strip());
    }
    try {
      contender.check().run();
    } catch (BigDiffException wrong) {
      throw new BigDiffException(contender.tool() + ": " + wrong.getMessage(), wrong);
    } catch (IOException e) {
      throw BigDiffException.reading(
          "the answer of " + contender.tool() + " (" + e.getMessage() + ")", e);
    }
    long resident =
        MEASURES_MEMORY ? 1024 * Long.parseLong(Files.readString(kibibytes).strip()) : 0;
    return new Measurement(seconds, resident, disk.peak());
  }
}
