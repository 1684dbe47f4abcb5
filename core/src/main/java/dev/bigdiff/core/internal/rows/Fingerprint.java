package dev.bigdiff.core.internal.rows;

import dev.bigdiff.core.Plan;

/**
 * The layout of a row's fingerprint: 128 bits of hash of its canonical key, 64 of the rest of the
 * row, and its locator. Under {@code latest}, its version follows as two words that sort unsigned.
 */
final class Fingerprint {
  static final int KEY_HIGH = 0;
  static final int KEY_LOW = 8;
  static final int ROW_HASH = 16;
  static final int LOCATOR = 24;
  static final int VERSION_HIGH = 32;
  static final int VERSION_LOW = 40;

  static final int PLAIN_BYTES = 32;
  static final int VERSIONED_BYTES = 48;

  private Fingerprint() {}

  static int bytes(Plan plan) {
    return plan.version() == null ? PLAIN_BYTES : VERSIONED_BYTES;
  }
}
