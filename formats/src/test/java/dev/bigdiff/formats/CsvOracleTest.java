package dev.bigdiff.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.core.spi.RowScanner;
import dev.bigdiff.core.spi.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Of any text that the scanner accepts, FastCSV finds the same fields. */
class CsvOracleTest {
  private static final List<String> PIECES =
      List.of("a", "seven b", "é", " ", "\t", "\"", "\"\"", ",", "\n", "\r", "\r\n", "\0", "\\");

  @TempDir
  Path folder;

  @Test
  void agreesWithFastCsv() throws IOException {
    int trials = 1500 * Integer.getInteger("bigdiff.rounds", 1);
    int accepted = 0;
    for (int seed = 0; seed < trials; seed++) {
      Random random = new Random(seed * 15_485_863L);
      String text = document(random);
      Path file = Files.writeString(folder.resolve(seed + ".csv"), text);
      try {
        List<List<String>> rows = scan(file, 3 + random.nextInt(200));
        assertThat(rows).as(text).isEqualTo(byFastCsv(text));
        accepted++;
      } catch (BigDiffException e) {
        if (!e.getMessage().contains("never closes")) {
          assertThat(isTable(text)).as("%s in %s", e.getMessage(), text).isFalse();
        }
      }
      Files.delete(file);
    }
    assertThat(accepted).isBetween(trials / 4, trials * 19 / 20);
  }

  private static String document(Random random) {
    StringBuilder text = new StringBuilder("a,b,c\nx,y,z\n");
    for (int field = 3 * random.nextInt(8); field > 0; field--) {
      StringBuilder value = new StringBuilder();
      boolean quoted = random.nextBoolean();
      for (int piece = random.nextInt(5); piece > 0; piece--) {
        value.append(
            PIECES.get(random.nextInt(quoted || random.nextInt(30) == 0 ? PIECES.size() : 5)));
      }
      // FastCSV misses the end of a line that has a lone CR in quotes.
      text.append(
              quoted
                  ? '"' + value.toString().replace("\"", "\"\"").replaceAll("\r\n?", "\r\n") + '"'
                  : value)
          .append(field % 3 == 1 ? PIECES.get(8 + random.nextInt(3)) : ",");
    }
    text.setLength(text.length() - random.nextInt(2));
    return text.toString();
  }

  private static boolean isTable(String text) {
    try {
      return records(text).stream().allMatch(fields -> fields.size() == 3);
    } catch (CsvParseException e) {
      return false;
    }
  }

  private static List<List<String>> records(String text) {
    return CsvReader.builder()
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .ofCsvRecord(text)
        .stream()
        .skip(1)
        .map(CsvRecord::getFields)
        .toList();
  }

  /** Without rows of empty cells and lines of spaces, which are never a difference. */
  private static List<List<String>> byFastCsv(String text) {
    return records(text).stream()
        .filter(fields -> !String.join("", fields).isEmpty())
        .filter(fields -> fields.size() > 1 || !fields.get(0).isBlank())
        .toList();
  }

  private List<List<String>> scan(Path file, int chunkBytes) {
    ReadOptions options =
        ReadOptions.DEFAULTS.withDelimiter(',').withEncoding(UTF_8).withHeader();
    List<List<String>> rows = new ArrayList<>();
    try (Table table = RowSource.of(file.toString(), options)
            .open(new ReadLimits(folder, chunkBytes, 1 << 20));
        RowScanner scanner = table.scanner(3)) {
      for (RowBatch batch = scanner.next(); batch != null; batch = scanner.next()) {
        for (int row = 0; row < batch.size(); row++) {
          rows.add(IntStream.range(0, 3).mapToObj(batch.row(row)::text).toList());
        }
      }
    }
    return rows;
  }
}
