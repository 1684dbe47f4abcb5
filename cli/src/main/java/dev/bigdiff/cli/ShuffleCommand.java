package dev.bigdiff.cli;

import dev.bigdiff.core.sets.Operator;
import dev.bigdiff.job.SetsJob;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code bigdiff shuffle}. */
final class ShuffleCommand implements Command {
  @Override
  public String name() {
    return "shuffle";
  }

  @Override
  public String purpose() {
    return "Put lines or CSV records in a uniformly random order.";
  }

  @Override
  public void define(CommandSpec spec) {
    spec.usageMessage()
        .description(
            purpose(),
            "",
            "  bigdiff shuffle ids.txt -o shuffled.txt --seed 7",
            "  bigdiff shuffle 'train/*.jsonl.gz' --shards 64 -o shards",
            "  bigdiff shuffle users.csv --head 1000",
            "")
        .footer("", "Exit status: 0 done, 2 trouble.");
    SetCommand.addLists(spec, "FILE");
    Arguments.addOptions(spec, SetsJob.SHUFFLE_OPTIONS, Map.of("output", "-o", "head", "-n"));
  }

  @Override
  public int run(ParseResult arguments, Console console) {
    SetsJob job = Arguments.apply(arguments, SetsJob.SHUFFLE_OPTIONS, new SetsJob());
    return SetCommand.run(
        job,
        Operator.SHUFFLE,
        List.of(arguments.matchedPositionalValue(0, new String[0])),
        console);
  }
}
