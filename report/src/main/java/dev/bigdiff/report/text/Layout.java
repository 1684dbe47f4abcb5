package dev.bigdiff.report.text;

/** How rows are set on a terminal. */
public enum Layout {
  /** Removed lines, then added ones. */
  UNIFIED,
  /** A changed line once, with its old and new words in brackets. */
  MERGED,
  COLUMNS,
  /** Columns with changed words in brackets, which need no colour. */
  BRACKETED_COLUMNS
}
