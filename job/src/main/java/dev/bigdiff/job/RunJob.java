package dev.bigdiff.job;

import dev.bigdiff.base.BigDiffException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** {@code bigdiff run}, as its options describe it. */
public final class RunJob {
  public static final List<Option<RunJob>> OPTIONS = options();

  private final Map<String, String> variables = new LinkedHashMap<>();
  private final List<Consumer<Suite>> choices = new ArrayList<>();
  private final Resources resources = new Resources();
  private final List<Path> reports = new ArrayList<>();
  private Settings overrides = Settings.NONE;
  private RowsJob.Output output = RowsJob.Output.TABLE;

  public Suite suite(Path file) {
    Suite suite = Suite.read(file, variables, overrides).limits(resources.limits());
    choices.forEach(choice -> choice.accept(suite));
    return suite;
  }

  public List<Path> reports() {
    return reports;
  }

  public RowsJob.Output output() {
    return output;
  }

  private static List<Option<RunJob>> options() {
    List<Option<RunJob>> options = new ArrayList<>();
    options.add(
        new Option<>("set", "NAME=VALUE", "Give one of the job's variables a value.", RunJob::set));
    options.add(new Option<>(
        "only",
        "NAME",
        "Run only the comparisons of this name, which may hold a star.",
        (job, text) -> job.choices.add(suite -> suite.only(text))));
    options.add(new Option<RunJob>(
            "report",
            "FILE",
            "Write one report on all of them: .html, .xlsx, .md, or .xml for JUnit.",
            (job, text) -> job.reports.add(Path.of(text)))
        .in(OptionGroup.OUTPUT));
    options.add(new Option<RunJob>(
            "out",
            "DIR",
            "Write each comparison's changes to a folder of its name in DIR.",
            (job, text) -> job.overrides = job.overrides.with("out", List.of(text)))
        .in(OptionGroup.OUTPUT));
    options.add(new Option<RunJob>(
            "format",
            "FORMAT",
            "Print the summary as table (default) or json.",
            (job, text) -> job.output =
                Option.oneOf("format", List.of(RowsJob.Output.TABLE, RowsJob.Output.JSON), text))
        .offering(List.of("table", "json"))
        .in(OptionGroup.OUTPUT));
    options.add(new Option<RunJob>(
            "parallel",
            "N",
            "The most comparisons at once. Default: one for each thread.",
            (job, text) ->
                job.choices.add(suite -> suite.parallel(Option.wholeNumber("parallel", text))))
        .in(OptionGroup.RESOURCES));
    Resources.OPTIONS.forEach(option -> options.add(option.within(job -> job.resources)));
    return List.copyOf(options);
  }

  private void set(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || parts[0].isEmpty()) {
      throw new BigDiffException("--set takes NAME=VALUE, such as dt=20190413");
    }
    variables.put(parts[0], parts[1]);
  }
}
