package dev.bigdiff.report.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.bigdiff.text.Delta;
import dev.bigdiff.text.Move;
import dev.bigdiff.text.Text;
import dev.bigdiff.text.TextDiff;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deltas with their lines, as JSON. Line numbers count from 1. */
final class DiffJson implements DiffPrinter {
  private static final int LINES_AT_ONCE = 256;

  private final JsonGenerator json;
  private final boolean folders;
  private boolean equal = true;

  DiffJson(OutputStream out, String left, String right, boolean folders) throws IOException {
    this.folders = folders;
    json = new JsonFactory().createGenerator(out);
    json.writeStartObject();
    json.writeStringField("left", left);
    json.writeStringField("right", right);
    if (folders) {
      json.writeArrayFieldStart("files");
    }
  }

  @Override
  public void print(FileDifference file) throws IOException {
    equal = false;
    if (folders) {
      json.writeStartObject();
      json.writeStringField("name", file.name());
    }
    FileDifference.Lines lines = file.lines();
    writeFile(file.kind().label(), lines == null ? null : lines.diff());
    if (folders) {
      json.writeEndObject();
    }
  }

  private void writeFile(String status, @Nullable TextDiff diff) throws IOException {
    json.writeStringField("status", status);
    json.writeArrayFieldStart("deltas");
    if (diff != null) {
      for (Delta delta : diff.deltas()) {
        json.writeStartObject();
        json.writeStringField("kind", DeltaList.label(delta));
        writeSide("left", diff.left(), delta.leftStart(), delta.leftEnd());
        writeSide("right", diff.right(), delta.rightStart(), delta.rightEnd());
        json.writeEndObject();
      }
    }
    json.writeEndArray();
    json.writeArrayFieldStart("moves");
    for (Move move : diff == null ? List.<Move>of() : diff.moves()) {
      json.writeStartObject();
      json.writeNumberField("left", move.leftStart() + 1);
      json.writeNumberField("right", move.rightStart() + 1);
      json.writeNumberField("count", move.length());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeSide(String side, Text text, int start, int end) throws IOException {
    json.writeObjectFieldStart(side);
    json.writeNumberField("line", start + 1);
    json.writeNumberField("count", end - start);
    json.writeArrayFieldStart("lines");
    for (int from = start; from < end; from += LINES_AT_ONCE) {
      for (String line : text.lines(from, Math.min(end, from + LINES_AT_ONCE))) {
        json.writeString(line);
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  @Override
  public void finish() throws IOException {
    if (folders) {
      json.writeEndArray();
    } else if (equal) {
      writeFile("equal", null);
    }
    json.writeBooleanField("equal", equal);
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }
}
