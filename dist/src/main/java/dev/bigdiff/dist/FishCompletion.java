package dev.bigdiff.dist;

import dev.bigdiff.command.Usage;
import java.util.List;

/** Completion for fish. */
final class FishCompletion {
  private FishCompletion() {}

  static String of(List<Usage> commands) {
    // Words such as "text" are values too, so a command counts only in the second place.
    StringBuilder script = new StringBuilder("""
        function __bigdiff_after
            set -l words (commandline -opc)
            string match -q -- $argv[1] "$words[2..-1] "
        end
        """);
    for (Usage command : commands) {
      for (String before : List.of(" ", "help ")) {
        script.append(after(before, "-f -a " + command.name() + " -d " + quote(command.purpose())));
      }
      if (!Offer.firstWords(command).isEmpty()) {
        script.append(after(command.name() + " ", "-f -a " + words(Offer.firstWords(command))));
      }
      for (Offer offer : Offer.of(command)) {
        String letter = offer.letter() == null ? "" : " -s " + offer.letter().substring(1);
        String value = switch (offer.value()) {
          case NONE -> "";
          case CHOICE -> " -x -a " + words(offer.choices());
          case FILE -> " -r -F";
          case TEXT -> " -x";
        };
        script.append(after(
            command.name() + " *",
            "-l " + offer.name() + letter + value + " -d " + quote(offer.help())));
      }
    }
    return script.toString();
  }

  private static String after(String pattern, String completion) {
    return "complete -c bigdiff -n \"__bigdiff_after '" + pattern + "'\" " + completion + "\n";
  }

  private static String words(List<String> words) {
    return quote(String.join(" ", words));
  }

  private static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
