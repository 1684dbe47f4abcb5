package dev.bigdiff.dist;

import static java.util.stream.Collectors.joining;

import dev.bigdiff.command.Usage;
import java.util.ArrayList;
import java.util.List;

/** Completion for zsh. */
final class ZshCompletion {
  private ZshCompletion() {}

  static String of(List<Usage> commands) {
    return """
        #compdef bigdiff
        if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
          local -a names=(
        %s  )
          _describe command names
          return
        fi
        shift words
        ((CURRENT--))
        case $words[1] in
        %sesac
        """.formatted(
            commands.stream()
                .map(command -> "    " + quote(command.name() + ":" + command.purpose()) + "\n")
                .collect(joining()),
            commands.stream().map(ZshCompletion::branch).collect(joining()));
  }

  private static String branch(Usage command) {
    List<String> specs = new ArrayList<>();
    for (Offer offer : Offer.of(command)) {
      String help = "[" + offer.help().replaceAll("[\\\\\\[\\]:]", "\\\\$0") + "]";
      String value = switch (offer.value()) {
        case NONE -> "";
        case CHOICE -> ":value:(" + String.join(" ", offer.choices()) + ")";
        case FILE -> ":file:_files";
        case TEXT -> ":value: ";
      };
      for (String name : offer.spellings()) {
        String joint = value.isEmpty() ? "" : name.startsWith("--") ? "=" : "+";
        specs.add("*" + name + joint + help + value);
      }
    }
    if (!Offer.firstWords(command).isEmpty()) {
      specs.add("1:operation:(" + String.join(" ", Offer.firstWords(command)) + ")");
    }
    specs.add("*:file:_files");
    return specs.stream()
        .map(ZshCompletion::quote)
        .collect(joining(" \\\n    ", "  " + command.name() + ") _arguments -S \\\n    ", " ;;\n"));
  }

  private static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
