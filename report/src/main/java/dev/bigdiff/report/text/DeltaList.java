package dev.bigdiff.report.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bigdiff.report.TerminalText;
import dev.bigdiff.text.Delta;
import dev.bigdiff.text.Move;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** Deltas as {@code change left=2,1 right=2,3}: each side's first line, from 1, and its count. */
record DeltaList(OutputStream out) implements DiffPrinter {
  @Override
  public void print(FileDifference file) throws IOException {
    FileDifference.Lines lines = file.lines();
    if (lines == null || lines.diff().deltas().isEmpty()) {
      DiffPrinter.brief(out).print(file);
      return;
    }
    String suffix = (file.name().isEmpty() ? "" : " " + TerminalText.escape(file.name())) + "\n";
    for (Delta delta : lines.diff().deltas()) {
      print(label(delta), delta, suffix);
    }
    for (Move move : lines.diff().moves()) {
      int left = move.leftStart();
      int right = move.rightStart();
      print("move", new Delta(left, left + move.length(), right, right + move.length()), suffix);
    }
  }

  static String label(Delta delta) {
    return delta.kind().name().toLowerCase(Locale.ROOT);
  }

  private void print(String kind, Delta at, String suffix) throws IOException {
    String left = " left=" + (at.leftStart() + 1) + "," + at.leftLength();
    String right = " right=" + (at.rightStart() + 1) + "," + at.rightLength();
    out.write((kind + left + right + suffix).getBytes(UTF_8));
  }
}
