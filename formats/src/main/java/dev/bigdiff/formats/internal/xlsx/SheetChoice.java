package dev.bigdiff.formats.internal.xlsx;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Excerpt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;

/** Which of a workbook's sheets to read. */
final class SheetChoice {
  private static final int MOST_LISTED = 20;

  interface Probe {
    boolean hasData(Workbook.Tab tab) throws IOException, XMLStreamException;
  }

  private SheetChoice() {}

  /** A name comes before a position, as sheets are often named {@code 2024} or {@code 1}. */
  static Workbook.Tab named(String source, List<Workbook.Tab> tabs, String wanted) {
    for (Workbook.Tab tab : tabs) {
      if (tab.name().equals(wanted)) {
        return tab;
      }
    }
    for (Workbook.Tab tab : tabs) {
      if (tab.name().strip().equalsIgnoreCase(wanted.strip())) {
        return tab;
      }
    }
    int position = wanted.matches("\\d{1,9}") ? Integer.parseInt(wanted) : 0;
    if (position < 1 || position > tabs.size()) {
      throw new BigDiffException(source + " has no sheet " + Excerpt.quote(wanted)
          + "; --sheet takes " + list(tabs) + ", or a position from 1");
    }
    return tabs.get(position - 1);
  }

  static Workbook.Tab only(String source, List<Workbook.Tab> tabs, Probe probe)
      throws IOException, XMLStreamException {
    List<Workbook.Tab> filled = new ArrayList<>();
    // Any number of tabs can name one part.
    Map<String, Boolean> hasData = new HashMap<>();
    for (Workbook.Tab tab : tabs) {
      String part = String.valueOf(tab.part()).toLowerCase(Locale.ROOT);
      if (!hasData.containsKey(part)) {
        hasData.put(part, tabs.size() == 1 || probe.hasData(tab));
      }
      if (hasData.getOrDefault(part, false)) {
        filled.add(tab);
      }
    }
    if (filled.size() > 1) {
      throw new BigDiffException(source + " has " + filled.size() + " sheets with data: "
          + list(filled) + "; choose one with --sheet, --left-sheet or --right-sheet");
    }
    if (tabs.isEmpty()) {
      throw new IOException("it has no sheets");
    }
    return (filled.isEmpty() ? tabs : filled).get(0);
  }

  private static String list(List<Workbook.Tab> tabs) {
    return tabs.stream()
            .limit(MOST_LISTED)
            .map(tab -> Excerpt.quote(tab.name()) + (tab.hidden() ? " (hidden)" : ""))
            .collect(Collectors.joining(", "))
        + (tabs.size() > MOST_LISTED ? " and more" : "");
  }
}
