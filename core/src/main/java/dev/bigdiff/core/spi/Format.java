package dev.bigdiff.core.spi;

import dev.bigdiff.core.ReadOptions;

/** A kind of source that a location names. Register it in {@code META-INF/services}. */
public interface Format {
  /** How well a format fits a location. The best fit opens it. */
  enum Fit {
    NONE,
    /** Nothing says that it is not of this format. */
    POSSIBLE,
    /** Its scheme or ending names this format. */
    NAMED
  }

  Fit fit(String location);

  /** Opens the source, and refuses any option that it cannot honour. */
  Table open(String location, ReadOptions options, ReadLimits limits);
}
