package dev.bigdiff.bench.sets;

import dev.bigdiff.bench.data.Digest;
import dev.bigdiff.bench.data.Permutation;
import dev.bigdiff.bench.data.Side;
import dev.bigdiff.bench.data.TextBuffer;
import dev.bigdiff.bench.peers.DuckDb;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongPredicate;

/** The ids numbered from {@code first}, in a random order that is the side's own. */
record IdList(Spelling spelling, long first, long size, Side side) {
  static IdList first(Spelling spelling, double lines) {
    return new IdList(spelling, 0, Math.max(2, Math.round(lines)), Side.LEFT);
  }

  /** A second list. Half of the shorter one is also in the other. */
  IdList overlapping(double lines) {
    long other = Math.max(2, Math.round(lines));
    return new IdList(spelling, size - Math.min(size, other) / 2, other, Side.RIGHT);
  }

  String inDuckDb(Path folder) {
    String type = spelling == Spelling.NUMERIC ? "BIGINT" : "VARCHAR";
    return DuckDb.readCsv(path(folder), false, List.of("id: '" + type + "'"));
  }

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
    Digest.Builder digest = new Digest.Builder();
    addTo(digest, number -> number < limit);
    return digest.build();
  }

  void addTo(Digest.Builder digest, LongPredicate numbers) {
    Permutation order = side.order(size);
    TextBuffer line = new TextBuffer();
    for (long place = 0; place < size; place++) {
      long number = first + order.at(place);
      if (numbers.test(number)) {
        line.clear();
        spelling.write(number, line);
        digest.add(line.bytes(), 0, line.length());
      }
    }
  }
}
