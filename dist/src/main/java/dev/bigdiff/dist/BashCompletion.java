package dev.bigdiff.dist;

import static java.util.stream.Collectors.joining;

import dev.bigdiff.command.Usage;
import java.util.List;

/** Completion for bash. Where it offers nothing, bash goes on to the names of files. */
final class BashCompletion {
  private BashCompletion() {}

  static String of(List<Usage> commands) {
    return """
        _bigdiff() {
          local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
          # bash makes a word of the = in --format=json.
          if [[ $word == = ]]; then
            word=
          elif [[ $previous == = ]]; then
            previous=${COMP_WORDS[COMP_CWORD-2]}
          fi
          if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
            words='%s --help --version'
          else
            case ${COMP_WORDS[1]} in
        %s    esac
          fi
          COMPREPLY=($(compgen -W "$words" -- "$word"))
        }
        complete -o default -F _bigdiff bigdiff
        """.formatted(
            commands.stream().map(Usage::name).collect(joining(" ")),
            commands.stream().map(BashCompletion::branch).collect(joining()));
  }

  private static String branch(Usage command) {
    StringBuilder cases = new StringBuilder();
    List<Offer> offers = Offer.of(command);
    for (Offer offer : offers) {
      if (offer.value() == Offer.Value.CHOICE) {
        offer.spellings().forEach(name -> cases.append(when(name + ":*", offer.choices())));
      }
    }
    cases.append(when("*:-*", offers.stream().map(offer -> "--" + offer.name()).toList()));
    if (!Offer.firstWords(command).isEmpty()) {
      cases.append(when(command.name() + ":*", Offer.firstWords(command)));
    }
    return "      " + command.name() + ") case $previous:$word in\n" + cases + "      esac ;;\n";
  }

  private static String when(String pattern, List<String> words) {
    return "        " + pattern + ") words='" + String.join(" ", words) + "' ;;\n";
  }
}
