package dev.bigdiff.formats.internal.delimited;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How the records of a delimited file are written.
 *
 * @param width the fields in a record, not counting an empty one after a trailing delimiter
 * @param trailing whether every record ends with a delimiter
 * @param nullText the unquoted text that stands for NULL, if any
 * @param keepsEmptyRows whether a record of empty fields is a row, rather than a blank line
 */
record Dialect(
    byte delimiter,
    boolean quoted,
    int width,
    boolean trailing,
    @Nullable String nullText,
    boolean keepsEmptyRows) {
  static final byte QUOTE = '"';

  Dialect withWidth(int fields, boolean trailingDelimiter) {
    return new Dialect(delimiter, quoted, fields, trailingDelimiter, nullText, keepsEmptyRows);
  }

  Dialect keepingEmptyRows() {
    return new Dialect(delimiter, quoted, width, trailing, nullText, true);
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
