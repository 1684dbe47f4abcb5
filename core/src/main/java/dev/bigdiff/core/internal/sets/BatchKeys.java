package dev.bigdiff.core.internal.sets;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.core.Schema;
import dev.bigdiff.core.sets.IdKind;
import dev.bigdiff.core.spi.LineBatch;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one batch's ids. It also deals with the lines that are blank or do not look like the
 * rest of their list. One thread owns and reuses it.
 */
final class BatchKeys {
  private final SetRules rules;
  private final KeyScheme scheme;
  private final KeyMaker maker;
  private final IdText id;
  private final @Nullable LineOutput rejects;
  private final Selection live = new Selection();
  private final ByteBuilder rejected = new ByteBuilder();
  private long[] keys = {};
  private int[] unpacked = {};
  private int blank;
  private int odd;
  private @Nullable String firstOdd;

  BatchKeys(SetJob job, @Nullable LineOutput rejects) {
    rules = job.rules();
    scheme = job.keys();
    maker = new KeyMaker(job);
    id = new IdText(rules.exact);
    this.rejects = rejects;
  }

  /** The key of each {@link #live} line, at the line's number times the words in a key. */
  long[] keys() {
    return keys;
  }

  /** The lines that take part: those neither blank nor rejected. */
  Selection live() {
    return live;
  }

  void make(Operand list, LineBatch batch) {
    int size = batch.size();
    live.selectAll(size);
    blank = 0;
    odd = 0;
    firstOdd = null;
    if (!rules.matchesIds()) {
      return;
    }
    if (unpacked.length < size) {
      unpacked = new int[size + size / 4];
      keys = new long[unpacked.length * scheme.words()];
    }
    if (mayHoldPackedKind(list)) {
      int count = maker.tryPackAll(batch, keys) ? 0 : packCleanDigests(batch);
      for (int i = 0; i < count; i++) {
        makeOne(list, batch, unpacked[i]);
      }
    } else {
      for (int line = 0; line < size; line++) {
        makeOne(list, batch, line);
      }
    }
  }

  private boolean mayHoldPackedKind(Operand list) {
    return scheme.digits() > 0
        && (list.hash == null || list.hash == list.kind)
        && (list.kind == IdKind.ANY || list.kind.digits() == scheme.digits());
  }

  /** Returns how many lines it has left in {@link #unpacked}. */
  private int packCleanDigests(LineBatch batch) {
    byte[] data = batch.data();
    int[] ids = batch.ids();
    int words = scheme.words();
    int count = 0;
    for (int line = 0; line < batch.size(); line++) {
      int from = ids[2 * line];
      if (!maker.tryPack(data, from, ids[2 * line + 1] - from, keys, line * words)) {
        unpacked[count++] = line;
      }
    }
    return count;
  }

  private void makeOne(Operand list, LineBatch batch, int line) {
    int at = line * scheme.words();
    if (!id.read(batch, line)) {
      lacksId(list, batch, line);
    } else if (id.fits(list.kind) || admitsOdd(list, batch, line)) {
      if (list.hash == null) {
        maker.make(id, keys, at);
      } else {
        maker.makeOfDigest(id, list.hash, keys, at);
      }
    }
  }

  /** A record that may come out has other fields to lose, so it stays, and matches nothing. */
  private void lacksId(Operand list, LineBatch batch, int line) {
    Schema schema = list.table.schema();
    if (schema == null || schema.width() == 1 || !list.isCandidate) {
      blank++;
      live.remove(line);
    } else if (admitsOdd(list, batch, line)) {
      maker.makeUnmatchable(keys, line * scheme.words());
    }
  }

  /** Counts an odd line, and says whether it still takes part. */
  private boolean admitsOdd(Operand list, LineBatch batch, int line) {
    if (odd++ == 0 && list.firstOdd == null) {
      firstOdd = Operand.describe(batch, line);
    }
    if (rejects != null) {
      int start = batch.starts()[line];
      rejected.write(batch.data(), start, batch.starts()[line + 1] - start);
      live.remove(line);
      return false;
    }
    String cure = "; mend the line, or set such lines aside with --rejects FILE";
    if (list.strict) {
      throw new BigDiffException(Operand.describe(batch, line) + " is not one of the "
          + list.kind.plural() + " that --expect names" + cure);
    }
    if (list.isB && list.kind.isDigest() && id.length() > 0 && id.isBrokenDigest()) {
      throw new BigDiffException(Operand.describe(batch, line)
          + " is cut off or damaged: the list holds " + list.kind.plural() + " of "
          + list.kind.digits() + " digits, and this would match none" + cure);
    }
    return true;
  }

  /** Returns what adds the batch to its list's tally, to be run in the batch's turn. */
  Runnable account(Operand list, int lines) {
    int blankLines = blank;
    int oddLines = odd;
    String first = firstOdd;
    byte[] rejectedLines = rejected.toArray();
    rejected.clear();
    return () -> {
      list.lines += lines;
      list.blank += blankLines;
      list.odd += oddLines;
      if (list.firstOdd == null) {
        list.firstOdd = first;
      }
      if (rejects != null) {
        list.rejected += oddLines;
        rejects.write(rejectedLines, 0, rejectedLines.length);
      }
    };
  }
}
