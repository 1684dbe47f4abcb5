package dev.bigdiff.job;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.ByteSize;
import dev.bigdiff.base.Counted;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;

/** Refuses a job file before its tree is built, which takes a hundred times its size, and recurses. */
final class YamlLimits {
  private static final int MOST_BYTES = 3 << 20;
  private static final int MOST_VALUES = 200_000;
  private static final int DEEPEST = 100;

  /** A list or map that is being read, and how many values came before it. */
  private record Open(Optional<Anchor> anchor, long before) {}

  private YamlLimits() {}

  static byte[] read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw exceeded(file, "is larger than " + ByteSize.format(MOST_BYTES));
      }
      return bytes;
    }
  }

  /** An alias counts as all that it stands for. */
  static void check(Path file, Iterable<Event> events) {
    Deque<Open> open = new ArrayDeque<>();
    Map<Anchor, Long> sizes = new HashMap<>();
    long values = 0;
    for (Event event : events) {
      if (event instanceof CollectionStartEvent start) {
        open.push(new Open(start.getAnchor(), values++));
      } else if (event instanceof CollectionEndEvent) {
        Open ended = open.pop();
        long size = values - ended.before;
        ended.anchor.ifPresent(anchor -> sizes.put(anchor, size));
      } else if (event instanceof AliasEvent alias) {
        values += sizes.getOrDefault(alias.getAlias(), 1L);
      } else if (event instanceof NodeEvent) {
        values++;
      }
      if (open.size() > DEEPEST) {
        throw exceeded(file, "nests more than " + DEEPEST + " deep");
      }
      if (values > MOST_VALUES) {
        throw exceeded(file, "has more than " + Counted.count(MOST_VALUES) + " names and values");
      }
    }
  }

  private static BigDiffException exceeded(Path file, String how) {
    return new BigDiffException(
        file + " " + how + ", which is the limit of a job file; check the path, or split the job");
  }
}
