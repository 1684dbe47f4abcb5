package dev.bigdiff.core.internal.cluster;

import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.core.internal.spill.SortedRun;
import dev.bigdiff.core.internal.spill.Sorter;
import java.util.Iterator;
import java.util.function.LongToIntFunction;

/** Moves the records of {@link Sorter}s between tasks. In a parcel, each is its key, its length and its payload. */
public final class SortedMail {
  private static final int HEADER_BYTES = 2 * Long.BYTES;

  private SortedMail() {}

  public static void append(long key, byte[] payload, int from, int length, ByteBuilder parcel) {
    parcel.writeOrderedLong(key);
    parcel.writeOrderedLong(length);
    parcel.write(payload, from, length);
  }

  /** Empties a sorter into the box of each key. */
  public static void send(Sorter records, Mailer mailer, LongToIntFunction boxes) {
    for (SortedRun run = new SortedRun(); records.next(run); ) {
      for (int i = 0; i < run.size(); i++) {
        long key = run.keys()[i];
        int start = run.payloadStart(i);
        append(key, run.data(), start, run.payloadEnd(i) - start, mailer.to(boxes.applyAsInt(key)));
      }
    }
    mailer.finish();
  }

  public static void receive(Iterator<byte[]> mail, Sorter records) {
    Sorter.Input input = records.input();
    mail.forEachRemaining(parcel -> {
      for (int at = 0; at < parcel.length; ) {
        int length = (int) Bytes.getOrderedLong(parcel, at + Long.BYTES);
        input.add(Bytes.getOrderedLong(parcel, at), parcel, at + HEADER_BYTES, length);
        at += HEADER_BYTES + length;
      }
    });
    input.finish();
  }
}
