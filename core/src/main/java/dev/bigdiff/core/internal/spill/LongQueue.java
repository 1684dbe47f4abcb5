package dev.bigdiff.core.internal.spill;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.base.internal.RawTempFile;
import dev.bigdiff.base.internal.TempFile;
import org.jspecify.annotations.Nullable;

/** A queue of any length: its two ends are in memory and its middle is on disk. One thread's. */
public final class LongQueue {
  private final Workspace workspace;
  private final int blockBytes;
  private byte[] head;
  private byte[] tail;
  private int headStart;
  private int headEnd;
  private int tailEnd;
  private @Nullable RawTempFile file;
  private @Nullable TempFile middle;
  private long middleStart;

  public LongQueue(Workspace workspace) {
    this.workspace = workspace;
    blockBytes = workspace.sizing().pageBytes();
    head = new byte[blockBytes];
    tail = new byte[blockBytes];
  }

  public boolean isEmpty() {
    return headStart == headEnd && tailEnd == 0 && middle == null;
  }

  public void add(long value) {
    if (tailEnd == blockBytes) {
      if (middle == null) {
        file = workspace.newRawFile();
        middle = new TempFile(file);
        middleStart = 0;
      }
      middle.append(tail, 0, blockBytes);
      tailEnd = 0;
    }
    Bytes.putLong(tail, tailEnd, value);
    tailEnd += Long.BYTES;
  }

  /** Takes the oldest value of a queue that is not empty. */
  public long remove() {
    if (headStart == headEnd) {
      refillHead();
    }
    headStart += Long.BYTES;
    return Bytes.getLong(head, headStart - Long.BYTES);
  }

  private void refillHead() {
    headStart = 0;
    if (middle == null) {
      byte[] emptied = head;
      head = tail;
      headEnd = tailEnd;
      tail = emptied;
      tailEnd = 0;
      return;
    }
    middle.read(middleStart, head, 0, blockBytes);
    headEnd = blockBytes;
    middleStart += blockBytes;
    if (middleStart == middle.size()) {
      workspace.discard(requireNonNull(file));
      middle = null;
    }
  }
}
