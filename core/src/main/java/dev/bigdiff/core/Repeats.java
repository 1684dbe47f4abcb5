package dev.bigdiff.core;

import java.io.Serializable;

/**
 * One side's repeated keys, or repeated rows where there is no key.
 *
 * @param keys the keys that have more than one row
 * @param extraRows the rows of those keys beyond one each
 * @param superseded the rows that lost under {@code first}, {@code last} or {@code latest}
 */
public record Repeats(long keys, long extraRows, long superseded) implements Serializable {
  public Repeats plus(Repeats other) {
    return new Repeats(
        keys + other.keys, extraRows + other.extraRows, superseded + other.superseded);
  }
}
