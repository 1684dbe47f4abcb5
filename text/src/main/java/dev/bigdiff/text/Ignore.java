package dev.bigdiff.text;

/** A difference between lines of text that does not count. */
public enum Ignore {
  /** Letter case: of all letters in UTF-8 and UTF-16, and of ASCII ones in other encodings. */
  CASE,
  /** All white space within and after a line. */
  ALL_SPACE,
  /** How much white space there is, and any at the end of a line. */
  SPACE_CHANGE,
  /** White space at the end of a line. */
  TRAILING_SPACE,
  /** CRLF against LF. */
  TRAILING_CR,
  /** Changes that only add or remove empty lines. They still show beside other changes. */
  BLANK_LINES
}
