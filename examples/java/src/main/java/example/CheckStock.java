package example;

import dev.bigdiff.core.Change;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Summary;
import dev.bigdiff.report.Report;
import java.nio.file.Path;

/** Checks a file of stock against a table, prints each difference, and writes a page on them. */
public final class CheckStock {
  private CheckStock() {}

  /** Takes the file, the table and the page. */
  public static void main(String[] args) {
    try (Report report = Report.to(Path.of(args[2]), 1)) {
      Report.Section section = report.section("stock");
      Summary summary =
          RowDiff.of(RowSource.of(args[1]), RowSource.of(args[0]))
              .key("sku")
              .onChange(change -> System.out.println(describe(change)))
              .sendTo(section.sink())
              .run();
      section.finish(summary);
      report.write();
      System.out.println(summary.counts().differences() + " rows differ");
    }
  }

  private static String describe(Change change) {
    if (change instanceof Change.Changed changed) {
      return changed.after().get("item") + " differs in " + String.join(" and ", changed.columns());
    }
    if (change instanceof Change.Added added) {
      return added.row().get("item") + " is only in the file";
    }
    return ((Change.Removed) change).row().get("item") + " is only in the table";
  }
}
