package dev.bigdiff.job;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.Spelling;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** How the two sides of a job are read. Each option has a form for both, for left and for right. */
public final class Sources {
  private static final class Reading {
    ReadOptions options = ReadOptions.DEFAULTS;
    final List<ForColumn> nullWords = new ArrayList<>();
    final List<ForColumn> ownNullWords = new ArrayList<>();

    /** Those given for this side alone replace those given for both. */
    List<ForColumn> nullWords() {
      return ownNullWords.isEmpty() ? nullWords : ownNullWords;
    }
  }

  private static final List<Option<Reading>> FOR_ONE_SIDE = List.of(
      option(
          "delimiter",
          "CHAR",
          "The character between fields, or tab. Default: whichever of , ; | tab and \\x01 fits.",
          (options, text) -> options.withDelimiter(delimiter(text))),
      option(
          "no-header",
          null,
          "The first line is a row. Columns are named 1, 2, 3...",
          (options, text) -> options.withoutHeader()),
      option(
          "header",
          null,
          "The first line is the header, even if it looks like a title or a row.",
          (options, text) -> options.withHeader()),
      option(
          "no-quotes",
          null,
          "A double quote is always text.",
          (options, text) -> options.withoutQuotes()),
      option(
          "skip",
          "N",
          "Pass over N lines at the top of each file.",
          (options, text) -> options.withSkip(Option.wholeNumber("skip", text))),
      option(
          "encoding",
          "NAME",
          "Such as GBK or windows-1252. Default: detected.",
          (options, text) -> options.withEncoding(encoding(text))));

  private static final List<Option<Reading>> FOR_TABLES = List.of(
      named(
              "input-format",
              "NAME",
              "csv, json, jsonl, parquet or xlsx, where a source's name does not say.")
          .offering(List.of("csv", "json", "jsonl", "parquet", "xlsx")),
      named("sheet", "NAME", "A workbook's sheet, by name or by position from 1."));

  public static final List<Option<Sources>> OPTIONS =
      Option.allIn(OptionGroup.FILES, allForms(FOR_ONE_SIDE));

  /** Further options, for sources of rows and not of ids. */
  static final List<Option<Sources>> TABLE_OPTIONS =
      Option.allIn(OptionGroup.FILES, tableOptions());

  final DatabaseOptions databases = new DatabaseOptions();
  private final Reading left = new Reading();
  private final Reading right = new Reading();

  /** Right's location in full, where it may be a bare {@code #table} beside left's. */
  public static String beside(String left, String right) {
    if (!right.startsWith("#")) {
      return right;
    }
    int mark = left.contains("#\"") ? left.indexOf("#\"") : left.lastIndexOf('#');
    boolean inPassword = !left.contains("#\"") && mark < left.lastIndexOf('@');
    return (mark < 0 || inPassword ? left : left.substring(0, mark)) + right;
  }

  public RowSource source(Side side, String location) {
    return RowSource.of(location, options(side, location));
  }

  /** A side's options, with those for databases if {@code location} is one. */
  public ReadOptions options(Side side, String location) {
    return databases.addTo(options(side), location);
  }

  public ReadOptions options(Side side) {
    List<String> words = new ArrayList<>();
    for (ForColumn word : reading(side).nullWords()) {
      if (word.column() == null) {
        words.add(word.value());
      }
    }
    return words.isEmpty()
        ? reading(side).options
        : reading(side).options.withNullText(words.toArray(new String[0]));
  }

  /** Gives a comparison the null words that are for single columns. */
  void addColumnRules(RowDiff diff) {
    for (Side side : Side.values()) {
      for (ForColumn word : reading(side).nullWords()) {
        if (word.column() != null) {
          diff.spelling(side, Spelling.nullAs(word.value()), word.columns());
        }
      }
    }
  }

  private static List<Option<Sources>> tableOptions() {
    List<Option<Sources>> options = new ArrayList<>();
    String value = "[COLUMN=]TEXT";
    options.add(new Option<>(
        "null", value, "A word that stands for NULL. May be repeated.", (sources, text) -> {
          sources.left.nullWords.add(ForColumn.split(text, text.indexOf('=')));
          sources.right.nullWords.add(ForColumn.split(text, text.indexOf('=')));
        }));
    for (Side side : Side.values()) {
      options.add(new Option<>(
          side.label() + "-null",
          value,
          null,
          (sources, text) ->
              sources.reading(side).ownNullWords.add(ForColumn.split(text, text.indexOf('=')))));
    }
    options.addAll(allForms(FOR_TABLES));
    return List.copyOf(options);
  }

  private Reading reading(Side side) {
    return side == Side.LEFT ? left : right;
  }

  private static Option<Reading> option(
      String name,
      @Nullable String value,
      String help,
      BiFunction<ReadOptions, String, ReadOptions> change) {
    return new Option<>(
        name,
        value,
        help,
        (reading, text) -> reading.options = change.apply(reading.options, text));
  }

  /** An option that the source itself interprets, with its forms for one side. */
  static List<Option<Sources>> passedOn(String name, String value, String help) {
    return allForms(List.of(named(name, value, help)));
  }

  private static Option<Reading> named(String name, String value, String help) {
    return option(name, value, help, (options, text) -> options.with(name, text));
  }

  private static List<Option<Sources>> allForms(List<Option<Reading>> options) {
    List<Option<Sources>> forms = new ArrayList<>();
    for (Option<Reading> option : options) {
      forms.addAll(Option.forSides(
          option.name(),
          option.value(),
          option.help(),
          option.choices(),
          (sources, side, text) -> option.apply().accept(sources.reading(side), text)));
    }
    return List.copyOf(forms);
  }

  private static char delimiter(String text) {
    if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
      return '\t';
    }
    if (text.matches("\\\\x[0-7]\\p{XDigit}")) {
      return (char) Integer.parseInt(text.substring(2), 16);
    }
    if (text.matches("\\\\[01][0-7]{2}")) {
      return (char) Integer.parseInt(text.substring(1), 8);
    }
    if (text.length() != 1) {
      throw new BigDiffException(
          "--delimiter takes one character, tab, or a code like \\x01, not '" + text + "'");
    }
    return text.charAt(0);
  }

  private static Charset encoding(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new BigDiffException(
          "--encoding '" + name + "' is not known; try a name like UTF-16LE, GBK or windows-1252",
          e);
    }
  }
}
