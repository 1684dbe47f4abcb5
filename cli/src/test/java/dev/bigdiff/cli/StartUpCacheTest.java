package dev.bigdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpCacheTest {
  @TempDir
  Path folder;

  /** A signal stands in for damage, which does not always crash the JVM. */
  @Test
  void aCacheIsRecordedAgainAfterACrash() throws Exception {
    RowsRun run =
        Shell.start(folder, Files.createDirectory(folder.resolve("temp")), """
            unset BIGDIFF_CACHE; ulimit -c 0; mkfifo pipe; touch empty
            bigdiff text pipe empty >/dev/null & exec 3>pipe
            cache=$(tr '\\0' '\\n' </proc/$!/cmdline | sed -En 's/^-XX:(AOTCache|SharedArchiveFile)=//p')
            touch crashed; kill -SEGV $!; wait $!; echo $?
            bigdiff text empty empty; echo $?
            [ "$cache" -nt crashed ] && [ ! -e "$cache.crash" ] && echo recorded
            """).finish();

    assertThat(run.out().lines()).as(run.err()).containsExactly("134", "0", "recorded");
  }
}
