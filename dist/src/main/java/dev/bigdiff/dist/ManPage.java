package dev.bigdiff.dist;

import dev.bigdiff.command.Usage;
import dev.bigdiff.job.Option;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A manual page, in the macros of man(7). */
final class ManPage {
  private final StringBuilder roff = new StringBuilder();

  private ManPage(String name, String purpose, String synopsis, String version) {
    macro(".TH " + name.toUpperCase(Locale.ROOT) + " 1 " + LocalDate.now(ZoneOffset.UTC)
        + " \"bigdiff " + version + "\"");
    // An option or a word to type must not be split or stretched.
    macro(".nh").macro(".ad l");
    section("Name").text(name + " - " + purpose);
    section("Synopsis").text(synopsis);
  }

  static String overview(List<Usage> commands, String version) {
    ManPage page = new ManPage("bigdiff", Usage.PURPOSE, "bigdiff COMMAND [ARGUMENTS]", version);
    page.examples(commands.stream().map(command -> command.examples().get(0)).toList());
    page.section("Commands");
    commands.forEach(command -> page.entry(command.name(), command.purpose()));
    page.section("Environment")
        .entry("BIGDIFF_JAVA_HOME", "The Java to run on. Default: the newest that is found.")
        .entry("BIGDIFF_JAVA_OPTIONS", "More options for the JVM.")
        .entry("BIGDIFF_CACHE", "With off, no start-up cache is recorded or used.")
        .entry("XDG_CACHE_HOME", "Holds that cache, in the folder bigdiff. Default: ~/.cache.")
        .entry("TMPDIR", "The folder for temporary files. Default: /tmp.")
        .entry("NO_COLOR", "Turns colour off.");
    page.section("Exit status")
        .text("0 equal or done, 1 different or in conflict, 2 trouble.")
        .section("See also")
        .text(commands.stream()
            .map(command -> "bigdiff-" + command.name() + "(1)")
            .collect(Collectors.joining(", ")))
        .macro(".PP")
        .text("The whole manual is in the docs folder, where bigdiff is installed.");
    return page.roff.toString();
  }

  static String of(Usage command, String version) {
    ManPage page = new ManPage(
        "bigdiff-" + command.name(),
        command.purpose(),
        "bigdiff " + command.name() + " " + command.synopsis(),
        version);
    page.examples(command.examples());
    page.section("Arguments");
    command.operands().forEach(operand -> page.entry(operand.label(), operand.help()));
    for (Usage.Note note : command.notes()) {
      page.macro(".PP").text(note.text()).asTyped(note.lines());
    }
    command.groups().forEach((group, options) -> {
      page.section(group.heading());
      for (Option<?> option : options) {
        page.entry(command.spelling(option), command.help(option));
      }
    });
    if (command.hasSides()) {
      page.macro(".PP").text(Usage.SIDES_NOTE);
    }
    page.section("Exit status").text(command.exitStatus()).section("See also").text("bigdiff(1)");
    return page.roff.toString();
  }

  private void examples(List<Usage.Example> examples) {
    section("Examples");
    for (int i = 0; i < examples.size(); i++) {
      if (i > 0) {
        macro(".PP");
      }
      text(examples.get(i).purpose() + ":").asTyped(List.of(examples.get(i).line()));
    }
  }

  private void asTyped(List<String> lines) {
    if (!lines.isEmpty()) {
      macro(".RS 2").macro(".nf");
      lines.forEach(this::text);
      macro(".fi").macro(".RE");
    }
  }

  private ManPage section(String heading) {
    return macro(".SH " + heading.toUpperCase(Locale.ROOT));
  }

  private ManPage entry(String term, String meaning) {
    return macro(".TP").macro("\\fB" + escape(term) + "\\fR").text(meaning);
  }

  private ManPage text(String line) {
    return macro((line.startsWith(".") ? "\\&" : "") + escape(line));
  }

  private ManPage macro(String line) {
    roff.append(line).append('\n');
    return this;
  }

  /** Left alone, hyphens, quotes and tildes come out as characters that a shell does not know. */
  private static String escape(String text) {
    return text.replace("\\", "\\e")
        .replace("-", "\\-")
        .replace("'", "\\(aq")
        .replace("~", "\\(ti");
  }
}
