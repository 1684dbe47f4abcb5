package dev.bigdiff.spark;

import dev.bigdiff.command.Command;
import dev.bigdiff.command.Commands;
import dev.bigdiff.command.Console;
import dev.bigdiff.spark.internal.submit.RowsOnSpark;
import dev.bigdiff.spark.internal.submit.SetOnSpark;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** The program that {@code spark-submit} runs. */
public final class Submit {
  private Submit() {}

  public static void main(String[] args) {
    int status =
        new Commands(new RowsOnSpark(), new SetOnSpark()).run(List.of(args), Console.ofProcess());
    if (SparkSession.getDefaultSession().isDefined()) {
      SparkSession.getDefaultSession().get().stop();
    }
    // Under YARN, an exit of any kind counts as a failure.
    if (status != Command.EQUAL) {
      System.exit(status);
    }
  }
}
