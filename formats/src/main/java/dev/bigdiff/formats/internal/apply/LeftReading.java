package dev.bigdiff.formats.internal.apply;

import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.spi.JsonTree;
import dev.bigdiff.core.spi.ReadLimits;
import dev.bigdiff.formats.internal.input.Storage;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A delimited target is most likely left or a copy of it, so it is read as left was unless the user says otherwise. */
final class LeftReading {
  private static final Map<String, Character> DELIMITERS =
      Map.of("comma", ',', "semicolon", ';', "tab", '\t', "pipe", '|', "space", ' ');

  private LeftReading() {}

  /** All of left's settings, and then only those that a file cannot show by itself. */
  static List<ReadOptions> applyTo(
      JsonTree reading, String location, ReadOptions given, ReadLimits limits) {
    boolean isSnapshot = "snapshot".equals(reading.get("format").value());
    if (!(isSnapshot || "delimited".equals(reading.get("format").value()))
        || !Files.isRegularFile(Path.of(location))) {
      return List.of(given);
    }
    ReadOptions plain = given;
    if (reading.get("null").exists() && !given.has("null")) {
      plain = plain.withNullText(reading.get("null").text().split(", ", -1));
    }
    if (reading.get("quotes").exists()) {
      plain = plain.withoutQuotes();
    }
    boolean headed = !"no".equals(reading.get("header").value());
    if (!headed && !given.has("header")) {
      plain = plain.withoutHeader();
    }
    if (isSnapshot) {
      return List.of(plain);
    }
    String encoding = reading.get("encoding").text();
    if (!given.has("encoding")
        && encoding.matches("(?!UTF-)[\\w-]+")
        && Charset.isSupported(encoding)
        && Storage.mayBeIn(location, !reading.get("detected").exists(), limits)) {
      plain = plain.withEncoding(Charset.forName(encoding));
    }
    ReadOptions alike = plain;
    if (given.delimiter() == null) {
      alike = alike.withDelimiter(delimiter(reading.get("delimiter").text()));
    }
    if (reading.get("lines skipped").exists() && !given.has("skip")) {
      alike = alike.withSkip((int) reading.get("lines skipped").number());
    }
    if (headed && given.header() && !reading.get("title").exists()) {
      alike = alike.withHeader();
    }
    return List.of(alike, plain);
  }

  private static char delimiter(String name) {
    return DELIMITERS.getOrDefault(
        name,
        name.startsWith("\\x") ? (char) Integer.parseInt(name.substring(2), 16) : name.charAt(0));
  }
}
