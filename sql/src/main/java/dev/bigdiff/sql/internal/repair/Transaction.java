package dev.bigdiff.sql.internal.repair;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Excerpt;
import dev.bigdiff.sql.internal.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;

/**
 * The SQL around {@link Statements} in a script. It counts those that affect one row, and commits only
 * if all did. Clients differ in whether they stop at an error, so none of it relies on that.
 */
public final class Transaction {
  private static final String STALE =
      "bigdiff: a statement failed or a row has changed, so nothing was repaired; compare again";

  private static final String POSTGRESQL_SETTINGS = "SET LOCAL client_encoding = 'UTF8';\n"
      + Dialect.POSTGRESQL_SPELLING + "SET CONSTRAINTS ALL DEFERRED;\n";

  private static final String MYSQL_SETTINGS =
      "SET sql_mode = '%sSTRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES', time_zone = '+00:00', autocommit = 0";

  private static final String POSTGRESQL_BEGIN = "BEGIN;\n" + POSTGRESQL_SETTINGS + """
      -- The two zeros bar COMMIT until the check at the end removes them.
      CREATE TEMPORARY TABLE bigdiff_repair (unchecked int UNIQUE DEFERRABLE INITIALLY DEFERRED) ON COMMIT DROP;
      INSERT INTO bigdiff_repair VALUES (0), (0);
      """;

  private static final String POSTGRESQL_END = """
      DO $$ BEGIN
        IF (SELECT count(*) FROM bigdiff_repair WHERE unchecked IS NULL) <> %s THEN
          RAISE '%s';
        END IF;
        DELETE FROM bigdiff_repair WHERE unchecked = 0;
      END $$;
      COMMIT;
      """;

  /** With autocommit on, whatever followed a deadlock would be committed. */
  private static final String MYSQL_BEGIN = """
      SET NAMES utf8mb4;
      SET @bigdiff_mode = @@sql_mode, @bigdiff_zone = @@time_zone, @bigdiff_autocommit = @@autocommit, @bigdiff_done = 0;
      %s;
      START TRANSACTION;
      """;

  /** Only a stored program can raise an error of its own, so the message comes as a bad setting. */
  private static final String MYSQL_END = """
      SET @bigdiff_end = IF(@bigdiff_done = %1$s, 'COMMIT', 'DO 0');
      PREPARE bigdiff_end FROM @bigdiff_end;
      EXECUTE bigdiff_end;
      ROLLBACK;
      SET sql_mode = @bigdiff_mode, time_zone = @bigdiff_zone, autocommit = @bigdiff_autocommit;
      SET sql_mode = IF(@bigdiff_done = %1$s, @bigdiff_mode, '%2$s');
      """;

  private static final String SQLITE_BEGIN = """
      -- If an error ends the transaction early, this view comes back and bars the remaining statements.
      CREATE TEMPORARY VIEW IF NOT EXISTS %1$s AS SELECT * FROM main.%1$s;
      BEGIN;
      DROP VIEW temp.%1$s;
      PRAGMA defer_foreign_keys = ON;
      CREATE TEMPORARY TABLE bigdiff_repair (done CONSTRAINT "%2$s" CHECK (done >= 0));
      """;

  private static final String SQLITE_END = """
      INSERT OR ROLLBACK INTO bigdiff_repair SELECT count(*) - %s FROM bigdiff_repair WHERE done = 1;
      DROP TABLE IF EXISTS temp.bigdiff_repair;
      COMMIT;
      DROP VIEW IF EXISTS temp.%s;
      """;

  private final Target target;

  /** Refuses names that the engine's client would misread in a script. */
  Transaction(Target target) {
    this.target = target;
    for (String name : names()) {
      if (name.chars()
          .anyMatch(
              c -> Character.isISOControl(c) || (c == '\\' && target.dialect() == Dialect.MYSQL))) {
        throw new BigDiffException(target.option() + " cannot put the name " + Excerpt.quote(name)
            + " into a script, where a client could misread it; rename it");
      }
    }
  }

  /** What a program that checks each statement itself must run first, with autocommit off. */
  public static List<String> settings(Target target) {
    return switch (target.dialect()) {
      case POSTGRESQL -> List.of(POSTGRESQL_SETTINGS);
      case MYSQL -> List.of(mySqlSettings(target), "START TRANSACTION READ WRITE");
      default -> List.of("PRAGMA defer_foreign_keys = ON");
    };
  }

  private static String mySqlSettings(Target target) {
    return MYSQL_SETTINGS.formatted(target.sqlMode().isEmpty() ? "" : target.sqlMode() + ",");
  }

  private List<String> names() {
    List<String> names = new ArrayList<>(List.of(target.relation().from()));
    target.relation().columns().forEach(column -> names.add(column.name()));
    return names;
  }

  /** A command that applies the script, and whose status says whether that worked. */
  String command() {
    return switch (target.dialect()) {
      case POSTGRESQL -> "psql -q -v ON_ERROR_STOP=1 -f FILE DATABASE";
      case MYSQL -> "mysql DATABASE < FILE";
      default -> "sqlite3 -bail DATABASE < FILE";
    };
  }

  String begin() {
    return switch (target.dialect()) {
      case POSTGRESQL -> POSTGRESQL_BEGIN;
      // A client that reads GBK would take the backtick after such a name for half a character.
      case MYSQL ->
        (US_ASCII.newEncoder().canEncode(String.join("", names())) ? "" : "/*!\\C utf8mb4 */;\n")
            + MYSQL_BEGIN.formatted(mySqlSettings(target));
      default -> SQLITE_BEGIN.formatted(target.relation().from(), STALE);
    };
  }

  String counted(String statement) {
    return switch (target.dialect()) {
      case POSTGRESQL ->
        "WITH done AS (\n" + statement
            + "\nRETURNING 1) INSERT INTO bigdiff_repair SELECT FROM done HAVING count(*) = 1;\n";
      case MYSQL -> statement + ";\nSET @bigdiff_done = @bigdiff_done + (ROW_COUNT() = 1);\n";
      // The shell skips the rest of a line at an error, after which changes() may be an earlier
      // count.
      default -> statement + "; INSERT INTO bigdiff_repair VALUES (changes());\n";
    };
  }

  String end(long statements) {
    return switch (target.dialect()) {
      case POSTGRESQL -> POSTGRESQL_END.formatted(statements, STALE);
      // A comma would split the setting, and the error would show half of it.
      case MYSQL -> MYSQL_END.formatted(statements, STALE.replace(",", ""));
      default -> SQLITE_END.formatted(statements, target.relation().from());
    };
  }
}
