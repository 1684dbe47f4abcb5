package dev.bigdiff.command;

import dev.bigdiff.job.Option;
import dev.bigdiff.report.TerminalText;
import java.util.List;
import java.util.stream.Collectors;

/** Help for a terminal of 80 columns. */
final class HelpScreen {
  private static final int WIDTH = 80;
  private static final int COMMAND_COLUMN = 12;
  private static final int HELP_COLUMN = 26;

  private final StringBuilder text = new StringBuilder();

  private HelpScreen() {}

  static String overview(List<Usage> commands) {
    HelpScreen screen = new HelpScreen();
    screen.line("Usage: bigdiff COMMAND [ARGUMENTS]").line(Usage.PURPOSE).heading("Examples");
    for (Usage command : commands) {
      if (List.of("rows", "set", "text").contains(command.name())) {
        screen.line("  " + command.examples().get(0).line());
      }
    }
    screen.heading("Commands");
    for (Usage command : commands) {
      screen.entry(command.name(), COMMAND_COLUMN, command.purpose());
    }
    return screen
        .paragraph("bigdiff COMMAND -h gives examples on one screen, and --help every option.")
        .toString();
  }

  /** What {@code -h} prints: the examples, and only the names of the options. */
  static String brief(Usage usage) {
    HelpScreen screen = opening(usage).line("");
    usage
        .groups()
        .forEach((group, options) -> screen.wrap(
            group.heading() + ": ",
            4,
            options.stream().map(option -> "--" + option.name()).collect(Collectors.joining(" "))));
    return screen
        .paragraph("bigdiff " + usage.name() + " --help explains them.")
        .toString();
  }

  static String full(Usage usage) {
    HelpScreen screen = opening(usage).heading("Arguments");
    for (Usage.Operand operand : usage.operands()) {
      screen.entry(operand.label(), HELP_COLUMN, operand.help());
    }
    for (Usage.Note note : usage.notes()) {
      screen.paragraph(note.text());
      note.lines().forEach(line -> screen.line("  " + line));
    }
    usage.groups().forEach((group, options) -> {
      screen.heading(group.heading());
      for (Option<?> option : options) {
        screen.entry(usage.spelling(option), HELP_COLUMN, usage.help(option));
      }
    });
    if (usage.hasSides()) {
      screen.paragraph(Usage.SIDES_NOTE);
    }
    return screen.paragraph("Exit status: " + usage.exitStatus()).toString();
  }

  private static HelpScreen opening(Usage usage) {
    HelpScreen screen = new HelpScreen();
    screen.line("Usage: bigdiff " + usage.name() + " " + usage.synopsis()).line(usage.purpose());
    screen.heading("Examples");
    for (Usage.Example example : usage.examples()) {
      screen.line("  # " + example.purpose()).line("  " + example.line());
    }
    return screen;
  }

  private HelpScreen line(String line) {
    text.append(line).append('\n');
    return this;
  }

  private HelpScreen heading(String heading) {
    return line("").line(heading + ":");
  }

  private HelpScreen paragraph(String words) {
    return line("").wrap("", 0, words);
  }

  private void entry(String term, int column, String help) {
    String start = "  " + term + "  ";
    if (start.length() > column) {
      line("  " + term);
      start = "";
    }
    wrap(TerminalText.pad(start, column), column, help);
  }

  /** Breaks lines only at spaces, so that an option's name stays whole. */
  private HelpScreen wrap(String start, int indent, String words) {
    String line = start;
    String gap = "";
    for (String word : words.split(" (?!\\*$)", -1)) {
      if (line.length() + gap.length() + word.length() > WIDTH) {
        line(line);
        line = " ".repeat(indent) + word;
      } else {
        line += gap + word;
      }
      gap = " ";
    }
    return line(line);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
