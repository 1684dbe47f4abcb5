package dev.bigdiff.formats.internal.input;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.internal.MarkIndex;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one part in memory. One thread owns and reuses it. At the part's end it adds a line
 * feed, so that every last line has one. After the text there is room for as much again.
 */
public final class Window implements AutoCloseable {
  private final PartReader reader = new PartReader();
  private @Nullable Part part;
  private byte[] data = {};
  private long position;
  private int end;
  private boolean reachesEnd;
  private boolean checksGuesses;

  /** A window for a scan, which throws where the bytes disprove {@link Input#guessFromTop}. */
  public static Window checkingGuesses() {
    Window window = new Window();
    window.checksGuesses = true;
    return window;
  }

  /** Reads up to {@code length} bytes from {@code newPosition}. */
  public void load(Part newPart, long newPosition, int length) {
    part = newPart;
    position = newPosition;
    end = 0;
    extendTo(length);
  }

  /** Reads on, in a window that does not reach the part's end. It may replace {@link #data}. */
  public void extendTo(int length) {
    int room = 2 * (length + MarkIndex.PADDING);
    if (data.length < room) {
      data = Arrays.copyOf(data, room + room / 8);
    }
    int checked = Math.max(0, end - Long.BYTES);
    end += reader.read(part(), position + end, data, end, length - end);
    reachesEnd = end < length;
    if (reachesEnd) {
      data[end++] = '\n';
    }
    if (checksGuesses) {
      part().encoding().checkGuess(data, checked, end);
    }
  }

  public Part part() {
    return requireNonNull(part);
  }

  public byte[] data() {
    return data;
  }

  /** The offset in the part of the first byte. */
  public long position() {
    return position;
  }

  /** Where the text ends in {@link #data}. */
  public int end() {
    return end;
  }

  public boolean reachesEnd() {
    return reachesEnd;
  }

  /** Whether the window starts at or past the part's end. */
  public boolean isEmpty() {
    return reachesEnd && end == 1;
  }

  @Override
  public void close() {
    reader.close();
  }
}
