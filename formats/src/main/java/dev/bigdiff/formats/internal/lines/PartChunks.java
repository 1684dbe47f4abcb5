package dev.bigdiff.formats.internal.lines;

/** The chunks of one part, in order. One thread calls at a time. */
interface PartChunks {
  /** Makes {@code chunk} the next one, unless none is left. */
  boolean next(Chunk chunk);
}
