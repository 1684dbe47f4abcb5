package dev.bigdiff.bench.rows;

/** Which state of a row to make. */
enum Edition {
  ORIGINAL,

  /** Differs from the original in one cell. */
  CHANGED,

  /** Has an earlier time. Only left holds it, so it shows up unless the latest row wins. */
  OLDER_LEFT,

  /** Likewise for right. */
  OLDER_RIGHT
}
