package dev.bigdiff.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.Counts;
import dev.bigdiff.core.RemovalLimit;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.apply.Apply;
import dev.bigdiff.formats.ChangeFolder;
import dev.bigdiff.formats.Outputs;
import dev.bigdiff.sql.Database.Strategy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Connections that are cut at any byte, or garble a row. {@code -Dbigdiff.rounds=N} tries N times as many. */
@Timeout(300)
class BadConnectionTest {
  private static final int TRIALS = 8 * Integer.getInteger("bigdiff.rounds", 1);
  private static final String COLUMNS = "k int PRIMARY KEY, v int";

  private final Random random = new Random(4);

  @TempDir
  Path folder;

  private static String table(Server server, int edition) {
    return server.table(
        COLUMNS,
        IntStream.range(edition, 400 + edition)
            .mapToObj(k -> k + ", " + (k % 20 == 0 ? edition : 0))
            .toArray(String[]::new));
  }

  /** Runs a job whole, and then with cuts: every other one among the last bytes that it reads. */
  private void cutAnywhere(Server server, Consumer<Proxy> job, Consumer<String> afterTrouble)
      throws IOException {
    long bytes;
    try (Proxy proxy = new Proxy(server)) {
      job.accept(proxy);
      bytes = proxy.receivedBytes();
    }
    int troubles = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      long cut =
          trial % 2 == 0 ? random.nextLong(bytes) : bytes - random.nextInt(1 << random.nextInt(9));
      try (Proxy proxy = new Proxy(server).cuttingAfter(cut)) {
        job.accept(proxy);
      } catch (BigDiffException e) {
        assertThat(e.getMessage())
            .as("after %d bytes", cut)
            .matches("(lost the connection|cannot connect) to .*");
        afterTrouble.accept(e.getMessage());
        troubles++;
      }
    }
    assertThat(troubles).isPositive();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aComparisonIsRightOrTrouble(Server server) throws IOException {
    String left = table(server, 0);
    String right = table(server, 1);
    Function<Database, RowDiff> diff = side -> RowDiff.of(side, Database.at(right));
    List<Function<String, Counts>> jobs = List.of(
        side -> diff.apply(Database.at(side).strategy(Strategy.STREAM)).run().counts(),
        side -> diff.apply(Database.at(side).strategy(Strategy.CHECKSUM).segmentRows(4))
            .run()
            .counts(),
        side -> ValidationSql.of(RowDiff.of(
                Database.at(side),
                Database.at(side.replace(Server.nameIn(left), Server.nameIn(right)))))
            .execute()
            .counts());
    for (Function<String, Counts> job : jobs) {
      cutAnywhere(
          server,
          proxy ->
              assertThat(job.apply(proxy.to(left))).isEqualTo(new Counts(400, 400, 1, 1, 19, 380)),
          message -> {});
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void changesAreAppliedWholeOrNotAtAll(Server server) throws IOException {
    String left = table(server, 0);
    String right = table(server, 1);
    String target = table(server, 0);
    Function<String, List<String>> rows =
        table -> server.rows("SELECT * FROM " + Server.nameIn(table) + " ORDER BY k");
    RowDiff.of(Database.at(left), Database.at(right))
        .sendTo(Outputs.folder(folder))
        .run();
    cutAnywhere(
        server,
        proxy -> {
          server.execute(
              "DELETE FROM " + Server.nameIn(target),
              "INSERT INTO " + Server.nameIn(target) + " SELECT * FROM " + Server.nameIn(left));
          Apply.of(Database.at(proxy.to(target)), ChangeFolder.read(folder))
              .maxRemoved(RemovalLimit.NONE)
              .run();
          assertThat(rows.apply(target)).isEqualTo(rows.apply(right));
        },
        message -> assertThat(rows.apply(target))
            .as(message)
            .isIn(
                rows.apply(left),
                rows.apply(message.contains("during the commit") ? right : left)));
  }

  /** A changed byte can be another value, but is never an exception of another kind. */
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aGarbledRowIsAValueOrTrouble(Server server) throws IOException {
    String table = server.table(
        "m varchar(9), t varchar(9), f float, n int, b boolean, "
            + (server == Server.POSTGRESQL ? "x bytea, i timestamptz" : "x blob, i timestamp(3)")
            + ", p varchar(30)",
        "'MARK', concat('a', chr(9)), 1.5, NULL, true, 'z', '2024-01-31 08:00:00.5', repeat('p', 30)");
    byte[] noise = {'\t', '\\', 'N', '+', '.', '0', 0, 1, 120, (byte) 0xFB, (byte) 0xFC, (byte) 0xFD
    };
    int troubles = 0;
    for (int trial = 0; trial < 3 * TRIALS; trial++) {
      try (Proxy proxy = new Proxy(server)
          .garbling("MARK", 4 + random.nextInt(45), noise[random.nextInt(noise.length)])) {
        RowDiff.of(Database.at(proxy.to(table)).strategy(Strategy.STREAM), Database.at(table))
            .run();
      } catch (BigDiffException e) {
        assertThat(e).hasMessageContaining("garbled");
        troubles++;
      }
    }
    assertThat(troubles).isPositive();
  }
}
