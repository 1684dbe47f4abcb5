package dev.bigdiff.command;

import dev.bigdiff.base.BigDiffException;
import picocli.CommandLine.ParseResult;

/** One of some {@link Commands}. */
public interface Command {
  /** The exit status for equal sides, or for other work that is done. */
  int EQUAL = 0;

  int DIFFERENT = 1;
  int TROUBLE = 2;

  String name();

  /** What it does, in a line. */
  String purpose();

  /** Adds its arguments and help. This is done in code, since annotations slow every start. */
  void define(Usage usage);

  /** Returns the exit status, or throws a {@link BigDiffException}. */
  int run(ParseResult arguments, Console console);
}
