package dev.bigdiff.job;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.core.Duplicates;
import dev.bigdiff.core.ReadOptions;
import dev.bigdiff.core.RemovalLimit;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.Snapshot;
import dev.bigdiff.core.Tolerance;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A comparison of rows, as its options describe it. */
public final class RowsJob {
  /** What goes to standard output. */
  public enum Output {
    TABLE,
    JSON,
    JSONL,
    PAIRS,
    CELLS
  }

  public static final List<Option<RowsJob>> OPTIONS = options();

  private final Sources sources = new Sources();
  private final RepairOptions repairs = new RepairOptions();
  private final Resources resources = new Resources();
  private final List<Consumer<RowDiff>> rules = new ArrayList<>();
  private final Thresholds thresholds = new Thresholds();
  private final List<Path> reports = new ArrayList<>();

  /** Whether the option being applied is shared with other comparisons, and whether any null word was. */
  private boolean sharing;

  private boolean sharesNullWords;
  private boolean quick;
  private @Nullable Limits share;
  private Output output = Output.TABLE;
  private @Nullable Path outFolder;
  private @Nullable Path nextSnapshot;

  /** The comparison, with no sinks yet. */
  public RowDiff diff(String left, String right) {
    if (left.equals("-") && right.equals("-")) {
      throw new BigDiffException(
          "only one side can be standard input; give the other as a file or a named pipe");
    }
    sources.databases.requireUse(left, right);
    return diff(sources.source(Side.LEFT, left), sources.source(Side.RIGHT, right));
  }

  /** The same, for sources that the caller has opened by their {@link #readOptions}. */
  public RowDiff diff(RowSource left, RowSource right) {
    RowDiff diff = RowDiff.of(left, right).limits(limits());
    addRules(diff);
    return nextSnapshot == null ? diff : diff.saveSnapshot(nextSnapshot);
  }

  /** A snapshot of a source, read as right would be. */
  Snapshot snapshot(String source) {
    sources.databases.requireUse(source, source);
    return Snapshot.of(sources.source(Side.RIGHT, source)).limits(limits()).rules(this::addRules);
  }

  Sources sources() {
    return sources;
  }

  public Thresholds thresholds() {
    return thresholds;
  }

  public List<Path> reports() {
    return reports;
  }

  void apply(Option<RowsJob> option, String value, boolean shared) {
    sharing = shared;
    sharesNullWords |= shared && option.name().endsWith("null");
    option.apply().accept(this, value);
  }

  /** Refuses whatever is wrong with the options themselves, without opening a source. */
  void check() {
    addRules(RowDiff.of(RowSource.of(""), RowSource.of("")));
  }

  RowsJob limitedTo(Limits limits) {
    share = limits;
    return this;
  }

  public ReadOptions readOptions(Side side, String location) {
    return sources.options(side, location);
  }

  private void addRules(RowDiff diff) {
    if (quick && !thresholds.isEmpty()) {
      throw new BigDiffException(
          "--quick stops before the differences are counted, which --threshold needs; leave out one or the other");
    }
    if (nextSnapshot != null && outFolder == null) {
      throw new BigDiffException(
          "--save-snapshot needs --out, so that the changes are on disk before the snapshot moves past them");
    }
    rules.forEach(rule -> rule.accept(diff));
    if (sharesNullWords) {
      diff.wherePresent(sources::addColumnRules);
    } else {
      sources.addColumnRules(diff);
    }
  }

  private void addRule(Consumer<RowDiff> rule) {
    rules.add(sharing ? diff -> diff.wherePresent(rule) : rule);
  }

  public Limits limits() {
    return share != null ? share : resources.limits();
  }

  public Output output() {
    return output;
  }

  public Optional<Path> outFolder() {
    return Optional.ofNullable(outFolder);
  }

  /** For each side to repair, the file for its SQL. */
  public Map<Side, Path> repairFiles() {
    return repairs.files;
  }

  private static List<Option<RowsJob>> options() {
    List<Option<RowsJob>> options = new ArrayList<>();
    options.addAll(Option.allIn(OptionGroup.MATCHING, matchingOptions()));
    options.addAll(Option.allIn(OptionGroup.CHECKS, checkOptions()));
    for (Option<RowDiff> option : ValueOptions.OPTIONS) {
      options.add(rule(option).in(OptionGroup.EQUALITY));
    }
    options.addAll(Option.allIn(OptionGroup.OUTPUT, outputOptions()));
    options.addAll(Option.allIn(OptionGroup.SNAPSHOTS, snapshotOptions()));
    Sources.OPTIONS.forEach(option -> options.add(option.within(job -> job.sources)));
    Sources.TABLE_OPTIONS.forEach(option -> options.add(option.within(job -> job.sources)));
    DatabaseOptions.OPTIONS.forEach(option -> options.add(option.within(job -> job.sources)));
    Resources.OPTIONS.forEach(option -> options.add(option.within(job -> job.resources)));
    return List.copyOf(options);
  }

  private static List<Option<RowsJob>> matchingOptions() {
    List<Option<RowsJob>> options = new ArrayList<>();
    options.add(rule(
        "key",
        "A,B",
        "The columns that identify a row, by name or by position from 1.",
        (diff, text) -> diff.key(names(text))));
    options.add(rule(
        "no-key",
        null,
        "Compare whole rows, as is done when there is no key.",
        (diff, text) -> diff.noKey()));
    options.add(rule(
            "duplicates",
            "RULE",
            "Which rows of a repeated key count: all (default), first, last, latest:COLUMN or error.",
            (diff, text) -> diff.duplicates(Duplicates.parse(text)))
        .offering(List.of("all", "first", "last", "error")));
    options.add(rule(
        "columns",
        "A,B",
        "Compare only these columns and the key.",
        (diff, text) -> diff.columns(names(text))));
    options.add(rule(
        "ignore",
        "A,B",
        "Do not compare these columns.",
        (diff, text) -> diff.ignore(names(text))));
    options.add(rule(
        "map",
        "LEFT=RIGHT",
        "Pair two columns whose names differ.",
        (diff, text) -> eachPair("map", text, diff::map)));
    return options;
  }

  private static List<Option<RowsJob>> checkOptions() {
    List<Option<RowsJob>> options = new ArrayList<>();
    options.add(rule(
        "distinct",
        "A,B",
        "Also count the distinct values of these columns.",
        (diff, text) -> diff.distinct(names(text))));
    options.add(new Option<>(
        "quick", null, "Stop at the first step that fails: volume or consistency.", (job, text) -> {
          job.quick = true;
          job.addRule(RowDiff::quick);
        }));
    options.add(rule(
        "recheck",
        "SPAN",
        "After a wait such as 5s, read the differing keys from the databases again, and drop those that were only in flight.",
        (diff, text) -> diff.recheck(span("recheck", text))));
    options.add(new Option<>(
        "threshold",
        "LIMIT,...",
        "Pass, with status 0, if no more differs than this: 'changed<=0.1%'. Also added, removed, differences and columns.",
        (job, text) -> List.of(text.replaceAll(",(?=\\d{3}\\b)", "").split(",", -1))
            .forEach(job.thresholds::add)));
    return options;
  }

  private static List<Option<RowsJob>> outputOptions() {
    List<Option<RowsJob>> options = new ArrayList<>();
    options.add(new Option<RowsJob>(
            "format",
            "FORMAT",
            "What to print: the summary as table (default) or json, or every change as jsonl, pairs or cells.",
            (job, text) -> job.output = Option.oneOf("format", List.of(Output.values()), text))
        .offering(List.of(Output.values())));
    options.add(new Option<>(
        "out",
        "DIR",
        "Write the added, removed and changed rows to CSV files in DIR.",
        RowsJob::out));
    for (Option<RepairOptions> option : RepairOptions.OPTIONS) {
      options.add(option.within(job -> job.repairs));
    }
    options.add(new Option<>(
        "report",
        "FILE",
        "Write a report: .html, .xlsx, .md, or .xml for JUnit. May be repeated.",
        (job, text) -> job.reports.add(Path.of(text))));
    return options;
  }

  private static List<Option<RowsJob>> snapshotOptions() {
    List<Option<RowsJob>> options = new ArrayList<>();
    options.add(new Option<>(
        "save-snapshot",
        "FILE",
        "Where LEFT is a snapshot, store the next one, once --out is safely on disk.",
        (job, text) -> job.nextSnapshot = file("--save-snapshot", text)));
    options.add(rule(
        "max-removed",
        "N|P%",
        "The most removed rows that --save-snapshot accepts. Default: 50%.",
        (diff, text) -> diff.maxRemoved(RemovalLimit.parse(text))));
    return options;
  }

  private static Option<RowsJob> rule(
      String name,
      @Nullable String value,
      @Nullable String help,
      BiConsumer<RowDiff, String> rule) {
    return rule(new Option<>(name, value, help, rule));
  }

  private static Option<RowsJob> rule(Option<RowDiff> rule) {
    return rule.doing((job, text) -> job.addRule(diff -> rule.apply().accept(diff, text)));
  }

  private void out(String text) {
    if (text.isEmpty()) {
      throw new BigDiffException("--out needs the name of a folder");
    }
    outFolder = Path.of(text);
  }

  private static Duration span(String option, String text) {
    if (!text.matches("\\d{1,6}(\\.\\d{1,3})? ?(ms|s|min|h)")) {
      throw new BigDiffException(
          "--" + option + " takes a span like 500ms, 5s, 2min or 1h, not '" + text + "'");
    }
    return Duration.ofMillis(Tolerance.parse(text).amount().movePointRight(3).longValue());
  }

  static Path file(String option, String text) {
    if (text.isEmpty() || text.equals("-")) {
      throw new BigDiffException(option + " needs the name of a file");
    }
    return Path.of(text);
  }

  private static String[] names(String list) {
    return list.split(",", -1);
  }

  private static void eachPair(String option, String list, BiConsumer<String, String> action) {
    for (String pair : names(list)) {
      int equals = pair.lastIndexOf('=');
      if (equals < 0) {
        throw new BigDiffException("--" + option + " takes pairs like a=b, not '" + pair + "'");
      }
      action.accept(pair.substring(0, equals), pair.substring(equals + 1));
    }
  }
}
