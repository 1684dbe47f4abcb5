package dev.bigdiff.report;

/** Where text is shown: how wide a line may be, and whether it may have colour. */
public record Terminal(int columns, boolean colour) {
  /** For a file or a pipe. */
  public static final Terminal PLAIN = new Terminal(100, false);

  /** The ways of painting text. */
  public enum Style {
    BOLD("1"),
    DIM("2"),
    RED("31"),
    GREEN("32"),
    YELLOW("33"),
    MAGENTA("35"),
    CYAN("36"),
    ON_RED("7;31"),
    ON_GREEN("7;32");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  public String paint(Style style, String text) {
    return colour && !text.isEmpty() ? "\033[" + style.code + "m" + text + "\033[0m" : text;
  }
}
