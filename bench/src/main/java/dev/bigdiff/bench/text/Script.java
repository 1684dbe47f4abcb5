package dev.bigdiff.bench.text;

import dev.bigdiff.bench.data.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongPredicate;

/** A text made of numbered pieces, each of which has an original and an edited form. */
interface Script {
  long pieces();

  void write(long piece, boolean edited, TextBuffer out);

  /** Writes the text, with the edited form of the chosen pieces. */
  default void writeTo(Path file, LongPredicate edited) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      TextBuffer text = new TextBuffer();
      for (long piece = 0; piece < pieces(); piece++) {
        write(piece, edited.test(piece), text);
        text.drainIfFull(out);
      }
      text.drain(out);
    }
  }
}
