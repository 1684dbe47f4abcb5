package dev.bigdiff.job;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.Side;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A setting of a job of type {@code J}. A job's options are applied in the order of their list.
 *
 * @param name as on the command line, without its dashes
 * @param value what the help calls its value, or null for a switch
 * @param help one sentence, or null for an option that the help covers elsewhere
 * @param apply takes each value given; a switch's is empty
 * @param group where the help lists it
 * @param choices the words or enum constants that a shell offers as its value
 */
public record Option<J>(
    String name,
    @Nullable String value,
    @Nullable String help,
    BiConsumer<J, String> apply,
    OptionGroup group,
    List<?> choices) {

  /** The value of a switch that can be limited to some columns, as in {@code --trim=a,b}. */
  public static final String COLUMNS = "COLUMNS";

  public Option(
      String name, @Nullable String value, @Nullable String help, BiConsumer<J, String> apply) {
    this(name, value, help, apply, OptionGroup.GENERAL, List.of());
  }

  public Option<J> in(OptionGroup other) {
    return new Option<>(name, value, help, apply, other, choices);
  }

  /** The same options, all under one heading. */
  public static <J> List<Option<J>> allIn(OptionGroup group, List<Option<J>> options) {
    List<Option<J>> grouped = new ArrayList<>();
    for (Option<J> option : options) {
      grouped.add(option.in(group));
    }
    return List.copyOf(grouped);
  }

  /** Applies an option's value to one side. */
  interface SideSetter<J> {
    void set(J job, Side side, String text);
  }

  /** An option for both sides, and then its forms for one, which come last so that they overrule it. */
  static <J> List<Option<J>> forSides(
      String name,
      @Nullable String value,
      @Nullable String help,
      List<?> choices,
      SideSetter<J> setter) {
    List<Option<J>> forms = new ArrayList<>();
    forms.add(new Option<J>(name, value, help, (job, text) -> {
          setter.set(job, Side.LEFT, text);
          setter.set(job, Side.RIGHT, text);
        })
        .offering(choices));
    for (Side side : Side.values()) {
      forms.add(new Option<>(
          side.label() + "-" + name, value, null, (job, text) -> setter.set(job, side, text)));
    }
    return forms;
  }

  public Option<J> offering(List<?> values) {
    return new Option<>(name, value, help, apply, group, values);
  }

  public Option<J> withHelp(@Nullable String other) {
    return new Option<>(name, value, other, apply, group, choices);
  }

  /** An option that looks the same to a user, and is applied otherwise. */
  public <W> Option<W> doing(BiConsumer<W, String> other) {
    return new Option<>(name, value, help, other, group, choices);
  }

  /** The same option, for a job that has one of this type as a part. */
  public <W> Option<W> within(Function<W, J> part) {
    return doing((whole, text) -> apply.accept(part.apply(whole), text));
  }

  /** Reads the value of option {@code name} as a whole number that is not negative. */
  public static int wholeNumber(String name, String text) {
    if (!text.matches("\\d{1,9}")) {
      throw new BigDiffException("--" + name + " takes a whole number, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }

  /** Reads the value of option {@code name} as one of an enum's constants, in lower case. */
  public static <E extends Enum<E>> E oneOf(String name, List<E> choices, String text) {
    StringJoiner labels = new StringJoiner(", ");
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
      labels.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw new BigDiffException("--" + name + " takes one of " + labels + ", not '" + text + "'");
  }

  /** The file that an option names, where {@code -} is standard output. */
  static Path outputFile(String name) {
    return Path.of(name.equals("-") ? "/dev/stdout" : name);
  }
}
