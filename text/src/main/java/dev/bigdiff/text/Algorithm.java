package dev.bigdiff.text;

/** How lines are matched. Each gives a right diff; they differ in how it reads, and in cost. */
public enum Algorithm {
  /** Few changed lines, and the fewest possible unless finding them would take too long. */
  MYERS,
  /** The fewest changed lines, however long that takes: up to lines × changes. */
  MINIMAL,
  /** Anchors on lines that each side has once. */
  PATIENCE,
  /** Anchors on the rarest lines. Usually the easiest to read, and the default. */
  HISTOGRAM
}
