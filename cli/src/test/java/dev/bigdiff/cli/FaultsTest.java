package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Real processes that are killed, run out of disk, or have their temporary files damaged. Each gives the
 * right answer or status 2. {@code -Dbigdiff.rounds=N} tries N faults of each kind in place of one.
 */
class FaultsTest {
  private static final int ROUNDS = Integer.getInteger("bigdiff.rounds", 1);
  private static final int ROWS = 10_000;

  @TempDir
  static Path home;

  private static Path temp;

  /** What a job printed, and a hash of each file or folder that it wrote. */
  private record Result(RowsRun run, Map<String, Integer> outputs) {}

  @BeforeAll
  static void makeInputs() throws Exception {
    temp = Files.createDirectory(home.resolve("temp"));
    Files.writeString(home.resolve("l.csv"), table(0));
    Files.writeString(home.resolve("r.csv"), table(1));
    Files.writeString(
        home.resolve("job.yaml"),
        "comparisons:\n- {left: l.gz, right: r.csv, key: k, out: '${o}'}");
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + home.resolve("t.db"));
        Statement statement = database.createStatement()) {
      statement.execute("CREATE TABLE t AS WITH n(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM n"
          + " LIMIT 3000) SELECT k + 0 AS k, printf('%0100d', k) AS v FROM n");
    }
    shell(
            home,
            "gzip -k l.csv; mv l.csv.gz l.gz; bigdiff rows l.csv r.csv --key k --out changes;"
                + " bigdiff text l.csv r.csv >patch; bigdiff snapshot l.csv --key k -o l.snap")
        .finish();
  }

  private static String table(int edition) {
    return IntStream.range(0, ROWS)
        .mapToObj(k -> k + "," + "v".repeat(80) + (k % 3 == 0 ? edition : 0) + "\n")
        .collect(joining("", "k,v\n", ""));
  }

  private static Shell shell(Path folder, String script) throws IOException {
    return Shell.start(folder, temp, script);
  }

  private static Path newFolder() throws IOException {
    Path folder = Files.createTempDirectory(home, "job");
    Files.writeString(folder.resolve("file"), "earlier");
    return folder;
  }

  private static Result result(Shell shell, Path folder) throws Exception {
    return new Result(shell.finish(), outputs(folder));
  }

  private static Map<String, Integer> outputs(Path folder) throws IOException {
    Map<String, Integer> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        // A snapshot has a seed of its own.
        int hash = file.endsWith("new.snap")
            ? (int) Files.size(file)
            : Arrays.hashCode(Files.readAllBytes(file));
        hashes.merge(folder.relativize(file).getName(0).toString(), hash, Integer::sum);
      }
    }
    return hashes;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rows ../l.gz <(cat ../r.csv) --key k --out out --report r.md --format pairs",
        "rows ../l.snap <(cat ../r.csv) --out out --save-snapshot new.snap",
        "rows sqlite:../t.db#t ../r.csv --key k --fix-left file",
        "snapshot ../l.gz --key k -o new.snap",
        "set xor ../l.gz <(cat ../r.csv) --expect any -o file",
        "shuffle ../l.gz --seed 1 --shards 3 -o out",
        "text ../l.csv ../r.csv --report r.html",
        "patch ../l.csv ../patch -o file",
        "merge ../l.csv ../r.csv ../l.csv -o file",
        "apply ../l.gz ../changes -o file",
        "run ../job.yaml --set o=$PWD/out"
      })
  void aFaultNeverGivesAnotherAnswerOrPartOfAFile(String arguments) throws Exception {
    String job = "exec bigdiff " + arguments + " --memory 256M";
    Path clean = newFolder();
    Result right = result(shell(clean, job), clean);
    assertThat(right.run.status()).as(right.run.err()).isIn(0, 1);
    Random random = new Random(arguments.hashCode());
    for (int round = 0; round < ROUNDS; round++) {
      Path full = newFolder();
      assertRightOrTrouble(
          right, result(shell(full, "ulimit -f " + (20 + random.nextInt(80)) + "; " + job), full));

      Path folder = newFolder();
      Shell damaged = shell(folder, job);
      if (random.nextBoolean()) {
        damageTemporaryFile(damaged.process(), random);
      } else {
        killOnceItWrites(damaged.process(), folder, random);
      }
      Result after = result(damaged, folder);
      if (after.run.status() > 128) {
        after.outputs.keySet().removeIf(name -> name.startsWith("."));
        assertWhole(right, after);
        shell(folder, "rm -rf out new.snap").finish();
        assertThat(result(shell(folder, job), folder)).isEqualTo(right);
      } else {
        assertRightOrTrouble(right, after);
      }
      assertThat(temp).isEmptyDirectory();
    }
  }

  private static void assertRightOrTrouble(Result right, Result found) {
    if (found.run.status() != 2) {
      assertThat(found).isEqualTo(right);
      return;
    }
    assertThat(found.run.err()).hasLineCount(1).startsWith("bigdiff: ").doesNotContain("Exception");
    assertWhole(right, found);
  }

  private static void assertWhole(Result right, Result found) {
    found.outputs.forEach((name, hash) -> assertThat(hash)
        .as(name)
        .isIn(right.outputs.get(name), Arrays.hashCode("earlier".getBytes(UTF_8))));
  }

  private static void killOnceItWrites(Process process, Path folder, Random random)
      throws InterruptedException {
    while (process.isAlive() && folder.toFile().list().length == 1) {
      Thread.sleep(1);
    }
    Thread.sleep(random.nextInt(30));
    process.destroyForcibly();
  }

  /** The files have no names, but Linux shows those of a child. Elsewhere this does nothing. */
  private static void damageTemporaryFile(Process process, Random random)
      throws InterruptedException {
    for (File open = new File("/proc/" + process.pid() + "/fd");
        open.isDirectory();
        Thread.sleep(1)) {
      for (File descriptor : Objects.requireNonNullElse(open.listFiles(), new File[0])) {
        try {
          if (Files.readSymbolicLink(descriptor.toPath()).toString().startsWith(temp + "/bigdiff-")
              && descriptor.length() > 100_000) {
            try (RandomAccessFile file = new RandomAccessFile(descriptor, "rw")) {
              file.seek(file.length() - 1 - random.nextInt(30_000));
              file.write('#');
              return;
            }
          }
        } catch (IOException e) {
          // It has been closed meanwhile.
        }
      }
    }
  }

  @Test
  void damageToTheCopyOfAPipeIsNeverADifference() throws Exception {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")), "skipped: needs Linux");
    Shell shell = shell(home, "exec bigdiff rows - l.csv --key k");
    shell.process().getOutputStream().write(Files.readAllBytes(home.resolve("l.csv")));
    damageTemporaryFile(shell.process(), new Random(1));
    shell.process().getOutputStream().close();
    shell.finish().assertTrouble("was damaged", "--temp");
  }

  @Test
  void jobsShareATemporaryFolderAndAnOutputsFolder() throws Exception {
    Path folder = newFolder();
    String job = "exec bigdiff rows sqlite:../t.db#t - --key k --memory 256M --out ";
    List<Shell> jobs = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      jobs.add(shell(folder, job + i + " <../r.csv"));
    }
    for (Shell each : jobs) {
      assertThat(each.finish().status()).isEqualTo(1);
    }
    Map<String, Integer> outputs = outputs(folder);
    assertThat(outputs).containsOnlyKeys("0", "1", "2", "file");
    assertThat(outputs.get("0")).isEqualTo(outputs.get("1")).isEqualTo(outputs.get("2"));
    assertThat(temp).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"html", "xlsx", "md", "xml"})
  void aReportNamesItsFullDisk(String ending) throws IOException {
    assumeTrue(Files.exists(Path.of("/dev/full")), "skipped: needs /dev/full");
    Path report =
        Files.createSymbolicLink(newFolder().resolve("r." + ending), Path.of("/dev/full"));
    RowsRun.of(home.resolve("l.csv"), home.resolve("r.csv"), "--report", report.toString())
        .assertTrouble("cannot write " + report, "make room");
  }

  @Test
  void anInputThatShrinksWhileItIsMappedIsNoFaultOfOurs() throws Exception {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")), "skipped: needs Linux");
    String script = """
        for i in 1 2 3 4 5 6 7 8; do cat ../l.csv; done >big
        bigdiff shuffle big --memory 256M -o file &
        while [ -e /proc/$!/maps ] && ! grep -qs '/big$' /proc/$!/maps; do :; done
        truncate -s 9 big; wait $!
        """;
    RowsRun run = shell(newFolder(), script).finish();
    if (run.status() != 0) {
      run.assertTrouble("during the run");
    }
  }

  @Test
  void aReaderThatLeavesChangesNoVerdictAndCutsNoReport() throws Exception {
    Path folder = newFolder();
    String job = "bigdiff text ../l.csv ../r.csv --report ";
    assertThat(
            shell(folder, job + "whole.md >/dev/null; " + job + "cut.md | true").finish())
        .isEqualTo(new RowsRun(1, "", ""));
    assertThat(folder.resolve("cut.md")).hasSameTextualContentAs(folder.resolve("whole.md"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows a b", "rows b a", "text b a", "merge ../l.csv b a >/dev/null"})
  void oneWriterMayFeedTwoPipes(String arguments) throws Exception {
    String inTurn = "cat ../l.csv >a; cat ../l.csv >b";
    String atOnce = "tee a b <../l.csv >/dev/null";
    String writer = arguments.equals("rows a b") ? atOnce : inTurn;
    RowsRun run = shell(newFolder(), "mkfifo a b; (" + writer + ") & bigdiff " + arguments)
        .finish();
    assertThat(run.status()).as(run.err()).isZero();
  }
}
