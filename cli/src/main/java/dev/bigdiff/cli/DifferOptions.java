package dev.bigdiff.cli;

import dev.bigdiff.job.Option;
import dev.bigdiff.job.OptionGroup;
import dev.bigdiff.job.Resources;
import dev.bigdiff.text.Algorithm;
import dev.bigdiff.text.Differ;
import dev.bigdiff.text.Ignore;
import dev.bigdiff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** How lines are compared and texts are read: what {@code text} and {@code merge} share. */
final class DifferOptions {
  static final List<Option<DifferOptions>> OPTIONS = List.of(
      new Option<DifferOptions>(
              "algorithm",
              "NAME",
              "histogram (the default), patience, myers, or minimal, which has no bound on its time.",
              (job, name) -> job.use(Option.oneOf("algorithm", List.of(Algorithm.values()), name)))
          .offering(List.of(Algorithm.values())),
      new Option<>("minimal", null, null, (job, none) -> job.use(Algorithm.MINIMAL)),
      new Option<>("patience", null, null, (job, none) -> job.use(Algorithm.PATIENCE)),
      new Option<>("histogram", null, null, (job, none) -> job.use(Algorithm.HISTOGRAM)),
      ignoring("ignore-case", Ignore.CASE, "Ignore letter case."),
      ignoring("ignore-all-space", Ignore.ALL_SPACE, "Ignore all white space."),
      ignoring("ignore-space-change", Ignore.SPACE_CHANGE, "Ignore how much white space there is."),
      ignoring(
          "ignore-trailing-space",
          Ignore.TRAILING_SPACE,
          "Ignore white space at the end of a line."),
      ignoring("strip-trailing-cr", Ignore.TRAILING_CR, "Ignore CRLF against LF."),
      new Option<DifferOptions>(
              "text",
              null,
              "Treat binary and UTF-16 files as lines of bytes.",
              (job, none) -> job.asBytes = true)
          .in(OptionGroup.FILES));

  final Resources resources = new Resources();
  private Differ differ = Differ.standard();
  private boolean exact = true;
  private boolean asBytes;

  static Option<DifferOptions> ignoring(String name, Ignore difference, String help) {
    return new Option<DifferOptions>(name, null, help, (job, none) -> {
          job.differ = job.differ.ignoring(difference);
          job.exact = false;
        })
        .in(OptionGroup.EQUALITY);
  }

  /** A command's own options, then these and the limits. */
  static <J> List<Option<J>> after(List<Option<J>> own, Function<J, DifferOptions> part) {
    List<Option<J>> all = new ArrayList<>(own);
    OPTIONS.forEach(option -> all.add(option.within(part)));
    Resources.OPTIONS.forEach(option -> all.add(option.within(job -> part.apply(job).resources)));
    return all;
  }

  private void use(Algorithm algorithm) {
    differ = differ.withAlgorithm(algorithm);
  }

  Differ differ() {
    return differ.withLimits(resources.limits());
  }

  /** Whether any difference in bytes counts. */
  boolean isExact() {
    return exact;
  }

  boolean isBinary(Text text) {
    return !asBytes && text.isBinary();
  }

  Text asCompared(Text text) {
    return asBytes ? text.undecoded() : text;
  }
}
