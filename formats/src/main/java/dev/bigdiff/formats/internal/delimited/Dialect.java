package dev.bigdiff.formats.internal.delimited;

import java.util.HexFormat;
import java.util.List;

/**
 * How the records of a delimited file are written.
 *
 * @param width the fields in a record, not counting an empty one after a trailing delimiter
 * @param trailing whether every record ends with a delimiter
 * @param nullWords the words that stand for NULL where they have no quotes
 * @param keepsEmptyRows whether a record of empty fields is a row, rather than a blank line
 */
record Dialect(
    byte delimiter,
    boolean quoted,
    int width,
    boolean trailing,
    List<String> nullWords,
    boolean keepsEmptyRows) {
  static final byte QUOTE = '"';

  /** Ctrl-Z, which old Windows tools write after the last line end. */
  static final byte END_MARK = 0x1A;

  static final byte HIVE_DELIMITER = 1;
  static final String HIVE_NULL = "\\N";

  Dialect withWidth(int fields, boolean trailingDelimiter) {
    return new Dialect(delimiter, quoted, fields, trailingDelimiter, nullWords, keepsEmptyRows);
  }

  Dialect keepingEmptyRows() {
    return new Dialect(delimiter, quoted, width, trailing, nullWords, true);
  }

  boolean isHive() {
    return delimiter == HIVE_DELIMITER;
  }

  Dialect withNullWords(List<String> words) {
    return new Dialect(delimiter, quoted, width, trailing, words, true);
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
