package dev.bigdiff.formats.internal.output;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;

/** A stream, and what to call it when writing fails. */
record Destination(OutputStream stream, Object name) {
  /** Writes the bytes and clears them. */
  void write(ByteBuilder bytes) {
    try {
      bytes.drainTo(stream);
    } catch (IOException e) {
      throw BigDiffException.writing(name, e);
    }
  }
}
