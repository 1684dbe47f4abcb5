package dev.bigdiff.text.internal.patch;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.text.internal.lines.Cursor;
import dev.bigdiff.text.internal.lines.Document;
import java.nio.charset.StandardCharsets;

/** The lines of a patch, and the place that its parsers have reached. */
final class PatchInput {
  private final String name;
  private final Cursor cursor;
  private final int count;
  private int position;

  /** Several rules in turn look at a line. */
  private String lastText = "";

  private int lastLine = -1;

  PatchInput(Document patch) {
    name = patch.name();
    cursor = patch.lines().cursor();
    count = patch.lines().count();
  }

  boolean atEnd() {
    return position == count;
  }

  int position() {
    return position;
  }

  void skip() {
    position++;
  }

  Cursor line() {
    return cursor.at(position);
  }

  /** The line {@code ahead} of this one, without its line end. Beyond the last, it is empty. */
  String peek(int ahead) {
    if (ahead >= count - position) {
      return "";
    }
    if (position + ahead != lastLine) {
      lastLine = position + ahead;
      String text = cursor.at(lastLine).text(StandardCharsets.UTF_8);
      lastText = lastLine == 0 && text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
    return lastText;
  }

  boolean startsWith(char ascii) {
    return !atEnd() && line().bytes[cursor.from] == ascii;
  }

  /** Whether there is a line {@code ahead} that could be context, with or without its space. */
  boolean isContext(int ahead) {
    return ahead < count - position && (peek(ahead).isEmpty() || peek(ahead).startsWith(" "));
  }

  boolean atFileHeader() {
    return peek(0).startsWith("--- ") && peek(1).startsWith("+++ ");
  }

  BigDiffException error(String problem) {
    return errorAt(Math.min(position, count - 1), problem);
  }

  BigDiffException errorAt(int line, String problem) {
    return new BigDiffException(name + " line " + (line + 1) + ": " + problem);
  }
}
