package dev.bigdiff.core;

import java.util.Locale;

/** How a column's values are read. */
public enum ColumnType {
  /** Exact characters: {@code 007} is not {@code 7}. */
  TEXT,
  /** A decimal of any precision: {@code 7.5} is {@code 7.500}, and NaN is NaN. */
  NUMBER,
  /** {@code true}, {@code t}, {@code yes}, {@code y} or {@code 1}, and their opposites. */
  BOOLEAN,
  /** A date written year first. It equals a timestamp at its midnight in UTC. */
  DATE,
  /** An instant to the nanosecond, written year first. Without a zone it is read as UTC. */
  TIMESTAMP,
  /** Bytes, written in hexadecimal of either case. */
  BYTES;

  /** The name in options and summaries. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
