package dev.bigdiff.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Workbooks of one sheet, from XML with one byte to a character. */
final class Workbooks {
  private Workbooks() {}

  static String cell(Object text) {
    return "<c t='str'><v>" + text + "</v></c>";
  }

  static void write(Path file, String rows, String strings, String styles) throws IOException {
    Map<String, String> parts = Map.of(
        "_rels/.rels", "<r>" + link("officeDocument") + "</r>",
        "_rels/officeDocument.rels",
            "<r>" + link("worksheet") + link("styles") + link("sharedStrings") + "</r>",
        "officeDocument", "<workbook><sheets><sheet name='s' id='worksheet'/></sheets></workbook>",
        "worksheet", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
        "sharedStrings", "<sst>" + strings + "</sst>",
        "styles", "<styleSheet>" + styles + "</styleSheet>");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.setLevel(1);
      for (String name : parts.keySet().stream().sorted().toList()) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(parts.get(name).getBytes(ISO_8859_1));
      }
    }
  }

  private static String link(String part) {
    return "<Relationship Id='" + part + "' Type='/" + part + "' Target='" + part + "'/>";
  }
}
