package dev.bigdiff.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a side-by-side view.
 *
 * @param left absent from an added row and where a block moved to
 * @param right absent from a removed row and where a block moved from
 * @param merged both sides as one line, with each removed span before the one that replaces it
 * @param endingChanged whether the two lines end differently, in a way that counts
 */
public record Row(
    Kind kind,
    @Nullable Line left,
    @Nullable Line right,
    List<Span> merged,
    boolean endingChanged) {
  /** What happened to the row's line. */
  public enum Kind {
    EQUAL,
    CHANGED,
    REMOVED,
    ADDED,
    MOVED_FROM,
    MOVED_TO
  }

  /** How a line ends. Only a text's last line can have no ending. */
  public enum Ending {
    LF,
    CRLF,
    NONE;

    /** The name to show a person. */
    public String label() {
      return this == NONE ? "no newline" : name();
    }
  }

  /** One side of a row. The index counts from 0, and the spans leave out the ending. */
  public record Line(int index, List<Span> spans, Ending ending) {
    public String text() {
      StringBuilder text = new StringBuilder();
      spans.forEach(span -> text.append(span.text()));
      return text.toString();
    }
  }
}
