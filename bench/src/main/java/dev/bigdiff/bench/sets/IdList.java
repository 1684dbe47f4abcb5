package dev.bigdiff.bench.sets;

import dev.bigdiff.bench.data.Permutation;
import dev.bigdiff.bench.data.Side;
import dev.bigdiff.bench.data.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The ids numbered from {@code first}, in a random order that is the side's own. */
record IdList(Spelling spelling, long first, long size, Side side) {
  Path path(Path folder) {
    return folder.resolve(side == Side.LEFT ? "a.txt" : "b.txt");
  }

  void writeIn(Path folder) throws IOException {
    try (OutputStream out = Files.newOutputStream(path(folder))) {
      write(out);
    }
  }

  void write(OutputStream out) throws IOException {
    Permutation order = side.order(size);
    TextBuffer text = new TextBuffer();
    for (long place = 0; place < size; place++) {
      spelling.write(first + order.at(place), text);
      text.add('\n').drainIfFull(out);
    }
    text.drain(out);
  }

  /** The digest of just those lines whose number is below {@code limit}. */
  Digest digestBelow(long limit) {
    Permutation order = side.order(size);
    TextBuffer line = new TextBuffer();
    Digest.Builder digest = new Digest.Builder();
    for (long place = 0; place < size; place++) {
      long number = first + order.at(place);
      if (number < limit) {
        line.clear();
        spelling.write(number, line);
        digest.add(line.bytes(), 0, line.length());
      }
    }
    return digest.build();
  }
}
