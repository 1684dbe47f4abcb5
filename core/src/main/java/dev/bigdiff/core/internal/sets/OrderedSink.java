package dev.bigdiff.core.internal.sets;

import dev.bigdiff.core.spi.LineBatch;
import java.util.concurrent.atomic.AtomicLong;

/** Writes lines as they come: each thread closes the gaps in its batch, and writes it in its turn. */
final class OrderedSink implements LineSink {
  private final LineOutput output;
  private final AtomicLong written = new AtomicLong();

  OrderedSink(LineOutput output) {
    this.output = output;
  }

  @Override
public boolean holdsBatches() {
return true;
}

@Override
public Input input() {
    return new Input() {
      private byte[] data = {};
      private int length;

      @Override
      public void add(LineBatch batch, Selection chosen, long firstOrdinal) {
        data = batch.data();
        length = closeGaps(data, batch.starts(), chosen);
        written.addAndGet(chosen.count());
      }

      @Override
      public void inTurn() {
        output.write(data, 0, length);
      }
    };
  }

  /** Moves each run of chosen lines towards the start of the array, and returns where they end. */
  private static int closeGaps(byte[] data, int[] starts, Selection chosen) {
    int end = 0;
    for (int word = 0; word < chosen.words(); word++) {
      long rest = chosen.bits()[word];
      while (rest != 0) {
        // Adding the lowest bit carries to just past its run.
        long carried = rest + (rest & -rest);
        int from = starts[word * Long.SIZE + Long.numberOfTrailingZeros(rest)];
        int to = starts[word * Long.SIZE + Long.numberOfTrailingZeros(carried)];
        System.arraycopy(data, from, data, end, to - from);
        end += to - from;
        rest &= carried;
      }
    }
    return end;
  }

  @Override
  public long complete() {
    return written.get();
  }
}
