package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.command.Arguments;
import dev.bigdiff.command.Command;
import dev.bigdiff.command.Console;
import dev.bigdiff.command.Usage;
import dev.bigdiff.core.Summary;
import dev.bigdiff.formats.Outputs;
import dev.bigdiff.job.Option;
import dev.bigdiff.job.RowsJob;
import dev.bigdiff.job.ValidationJob;
import dev.bigdiff.report.RowsReport;
import dev.bigdiff.sql.ValidationSql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.ParseResult;

/** {@code bigdiff sql}. */
final class SqlCommand implements Command {
  private static final Map<String, String> OTHER_NAMES =
      Map.of("postgres", "postgresql", "mariadb", "mysql", "sparksql", "spark");

  @Override
  public String name() {
    return "sql";
  }

  @Override
  public String purpose() {
    return "Write or run SQL that compares two tables of one warehouse.";
  }

  @Override
  public void define(Usage usage) {
    usage
        .example(
            "Print the SQL for two tables of one server",
            "bigdiff sql postgresql://me@host/dw#orders '#orders_v2'")
        .example(
            "Run it, and print the summary",
            "bigdiff sql sqlite:shop.db#stock '#migrated' --execute")
        .example(
            "From CREATE TABLE files, with no connection",
            "bigdiff sql old.sql new.sql --dialect hive --key id --where dt=20190413")
        .operand("LEFT", "The old table: a database's URL, or a file with its CREATE TABLE.")
        .operand("RIGHT", "The new table, or #table for one beside LEFT.")
        .options(ValidationJob.OPTIONS)
        .exitStatus("0 done, 2 trouble. With --execute: 0 equal, 1 different.");
  }

  @Override
  public int run(ParseResult arguments, Console console) {
    ValidationJob job = Arguments.apply(arguments, ValidationJob.OPTIONS, new ValidationJob());
    Optional<ValidationSql.Dialect> dialect = job.dialect()
        .map(name -> Option.oneOf(
            "dialect",
            List.of(ValidationSql.Dialect.values()),
            OTHER_NAMES.getOrDefault(name, name)));
    ValidationSql sql = ValidationSql.of(job.diff(
        Arguments.operand(arguments, 0),
        Arguments.operand(arguments, 1),
        (location, options) -> ValidationSql.definition(
            location,
            dialect.orElseThrow(
                () -> new BigDiffException(
                    location
                        + " is not a database's URL; for a CREATE TABLE file, name its --dialect: postgresql, mysql, sqlite, duckdb, hive or spark")),
            options)));
    sql = dialect.isPresent() ? sql.dialect(dialect.get()) : sql;
    if (!job.executes()) {
      byte[] text = (job.limit().isPresent() ? sql.limit(job.limit().getAsInt()) : sql)
          .text()
          .getBytes(UTF_8);
      console.printData(out -> out.write(text));
      return EQUAL;
    }
    Summary summary = sql.execute();
    if (job.output() == RowsJob.Output.JSON) {
      console.printData(out -> out.write(Outputs.json(summary).getBytes(UTF_8)));
    } else {
      console.print(RowsReport.render(summary, console.terminal()));
    }
    return summary.equal() ? EQUAL : DIFFERENT;
  }
}
