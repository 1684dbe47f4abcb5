package dev.bigdiff.formats.internal.delimited;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How the records of a delimited file are written.
 *
 * @param width the fields in a record, not counting an empty one after a trailing delimiter
 * @param trailing whether every record ends with a delimiter
 * @param nullText the unquoted text that stands for NULL, if any
 */
record Dialect(
    byte delimiter,
    boolean quoted,
    int width,
    boolean trailing,
    @Nullable String nullText) {
  static final byte QUOTE = '"';

  Dialect withWidth(int fields, boolean trailingDelimiter) {
    return new Dialect(delimiter, quoted, fields, trailingDelimiter, nullText);
  }

  String delimiterName() {
    return switch (delimiter) {
      case ',' -> "comma";
      case ';' -> "semicolon";
      case '\t' -> "tab";
      case '|' -> "pipe";
      case ' ' -> "space";
      default ->
        delimiter < ' '
            ? "\\x" + HexFormat.of().toHexDigits(delimiter)
            : Character.toString(delimiter);
    };
  }
}
