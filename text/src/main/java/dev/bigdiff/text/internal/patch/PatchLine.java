package dev.bigdiff.text.internal.patch;

import dev.bigdiff.base.LosslessText;
import dev.bigdiff.text.internal.lines.Cursor;
import java.util.Arrays;

/** One line of a hunk, with the line end that it has in the file. */
final class PatchLine {
  static final char CONTEXT = ' ';
  static final char REMOVED = '-';
  static final char ADDED = '+';

  final char sign;
  final byte[] bytes;

  PatchLine(char sign, byte[] bytes) {
    this.sign = sign;
    this.bytes = bytes;
  }

  PatchLine reversed() {
    return sign == CONTEXT ? this : new PatchLine(sign == ADDED ? REMOVED : ADDED, bytes);
  }

  boolean endsInNewline() {
    return bytes.length > 0 && bytes[bytes.length - 1] == '\n';
  }

  PatchLine withoutNewline() {
    return new PatchLine(sign, Arrays.copyOf(bytes, bytes.length - 1));
  }

  int textEnd() {
    return Cursor.textEnd(bytes, 0, bytes.length);
  }

  String text() {
    return LosslessText.decode(bytes, 0, textEnd());
  }
}
