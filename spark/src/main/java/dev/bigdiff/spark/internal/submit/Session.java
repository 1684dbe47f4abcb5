package dev.bigdiff.spark.internal.submit;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.job.Option;
import dev.bigdiff.job.OptionGroup;
import dev.bigdiff.report.TerminalText;
import dev.bigdiff.spark.internal.SparkCluster;
import dev.bigdiff.spark.internal.output.FileFormat;
import dev.bigdiff.spark.internal.source.Locations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;

/** What the commands share of Spark. */
final class Session {
  private static final int LONGEST_MESSAGE = 500;

  private Session() {}

  /** Work that ends with an exit status. */
  interface Work {
    int run(SparkSession session, SparkCluster cluster, Locations locations);
  }

  /** Runs with the catalogue that spark-sql would have, and gives Spark's failures as ours. */
  static int run(String name, List<String> locations, Work work) {
    try {
      SparkSession.Builder builder = SparkSession.builder().appName("bigdiff " + name);
      if (!paths(locations).equals(locations)
          && hasHive()
          && !new SparkConf().contains("spark.sql.catalogImplementation")) {
        builder.enableHiveSupport();
      }
      SparkSession session = builder.getOrCreate();
      try (SparkCluster cluster = new SparkCluster(session)) {
        return SparkCluster.unwrapping(
            () -> work.run(session, cluster, new Locations(session, cluster)));
      }
    } catch (Exception e) {
      if (!(e instanceof SparkThrowable)) {
        throw e;
      }
      String message =
          String.valueOf(e.getMessage()).strip().lines().findFirst().orElse("");
      throw new BigDiffException("Spark says: " + TerminalText.fit(message, LONGEST_MESSAGE), e);
    }
  }

  private static boolean hasHive() {
    return SparkSession.class.getResource("/org/apache/hadoop/hive/conf/HiveConf.class") != null
        && SparkSession.class.getResource("hive/HiveSessionStateBuilder.class") != null;
  }

  /** The locations that are paths. */
  static List<String> paths(List<String> locations) {
    return locations.stream()
        .filter(location -> !location.startsWith(Locations.TABLE))
        .toList();
  }

  /**
   * The options of the ordinary command, as they are on Spark.
   *
   * @param own those that are applied otherwise, or only here
   * @param refused the names of those that make no sense here, without {@code left-} or {@code right-}
   */
  static <C, J> List<Option<C>> options(
      List<Option<J>> usual, Function<C, J> job, List<Option<C>> own, Set<String> refused) {
    Map<String, Option<C>> all = new LinkedHashMap<>();
    for (Option<J> option : usual) {
      String name = option.name();
      all.put(
          name,
          refused.contains(name.replaceFirst("^(left|right)-", ""))
                  || option.group() == OptionGroup.RESOURCES
              ? option.withHelp(null).doing((command, text) -> {
                throw new BigDiffException("--" + name + " does not apply on Spark; leave it out"
                    + (option.group() == OptionGroup.RESOURCES
                        ? ", and give spark-submit its own settings"
                        : ""));
              })
              : option.within(job));
    }
    own.forEach(option -> all.put(option.name(), option));
    return List.copyOf(all.values());
  }

  static <C> Option<C> formatOption(String help, BiConsumer<C, FileFormat> set) {
    List<FileFormat> formats = List.of(FileFormat.values());
    return new Option<C>(
            "out-format",
            "FORMAT",
            help,
            (command, text) -> set.accept(command, Option.oneOf("out-format", formats, text)))
        .in(OptionGroup.OUTPUT);
  }
}
