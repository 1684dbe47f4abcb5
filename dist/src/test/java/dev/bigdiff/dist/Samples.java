package dev.bigdiff.dist;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** The files that the docs and the help name. */
final class Samples {
  static final Once<Path> FOLDER = new Once<>(Samples::make);

  private Samples() {}

  private static Path make() throws IOException, SQLException {
    Shell shell = Shell.inNewFolder("samples");
    shell.require("sqlite3");
    shell.output("""
        cp -R "$CHECKOUT/examples" .
        rm -rf examples/java/target
        "$CHECKOUT/dist/src/test/samples.sh"
        mkdir warehouse
        """);
    Path orders = shell.folder().resolve("orders.csv");
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      String copy = "COPY (FROM '" + orders + "') TO '" + shell.folder();
      statement.execute(copy + "/orders.parquet'");
      statement.execute(copy + "/warehouse/orders' (FORMAT parquet, PARTITION_BY dt)");
    }
    writeWorkbook(Files.readAllLines(orders), shell.folder().resolve("report.xlsx"));
    return shell.folder();
  }

  private static void writeWorkbook(List<String> records, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file);
        Workbook workbook = new Workbook(out, "bigdiff", null)) {
      Worksheet sheet = workbook.newWorksheet("Orders");
      for (int row = 0; row < records.size(); row++) {
        String[] cells = records.get(row).split(",", -1);
        for (int column = 0; column < cells.length; column++) {
          sheet.value(row, column, cells[column]);
        }
      }
    }
  }
}
