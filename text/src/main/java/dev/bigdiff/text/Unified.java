package dev.bigdiff.text;

import dev.bigdiff.text.internal.Hunks;
import dev.bigdiff.text.internal.lines.Encoding;
import dev.bigdiff.text.internal.lines.Spool;
import dev.bigdiff.text.internal.patch.FileNames;
import dev.bigdiff.text.internal.patch.FilePatch;
import dev.bigdiff.text.internal.patch.HunkWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A diff in the unified format, which {@link Patch}, GNU patch and {@code git apply} accept. */
public final class Unified {
  /** The name of a side on which the file does not exist. */
  public static final String NO_FILE = FileNames.NO_FILE;

  private static final int USUAL_CONTEXT = 3;

  private final TextDiff diff;
  private final int context;
  private final String leftLabel;
  private final String rightLabel;
  private final List<String> gitHeaders;

  Unified(TextDiff diff) {
    this(
        diff,
        USUAL_CONTEXT,
        FileNames.quote(diff.left().nameOr("left")),
        FileNames.quote(diff.right().nameOr("right")),
        List.of());
  }

  private Unified(
      TextDiff diff, int context, String leftLabel, String rightLabel, List<String> gitHeaders) {
    this.diff = diff;
    this.context = context;
    this.leftLabel = leftLabel;
    this.rightLabel = rightLabel;
    this.gitHeaders = gitHeaders;
  }

  /** Sets the unchanged lines around each change, up to {@link TextDiff#WHOLE_FILE}. */
  public Unified withContext(int lines) {
    return new Unified(diff, Hunks.checkedContext(lines), leftLabel, rightLabel, gitHeaders);
  }

  /** Sets what follows {@code ---} and {@code +++}, in place of the texts' names. */
  public Unified withLabels(String left, String right) {
    return new Unified(diff, context, oneLine(left), oneLine(right), gitHeaders);
  }

  public String rightLabel() {
    return rightLabel;
  }

  private static String oneLine(String label) {
    return label.indexOf('\n') < 0 ? label : FileNames.quote(label);
  }

  /** Names the file as git does, so that the diffs of a folder's files join into one patch. */
  public Unified forFile(FilePair pair) {
    String name = FileNames.exact(pair.name(), pair.left());
    String left = FileNames.quote("a/" + name);
    String right = FileNames.quote("b/" + name);
    boolean created = pair.leftKind() != FilePair.Kind.FILE;
    boolean deleted = pair.rightKind() != FilePair.Kind.FILE;
    List<String> headers = new ArrayList<>(List.of("diff --git " + left + " " + right));
    if (created) {
      headers.add("new file mode " + mode(pair.right()));
    } else if (deleted) {
      headers.add("deleted file mode " + mode(pair.left()));
    }
    // GNU patch knows an empty file, which has no hunk, only by git's name for empty content.
    if ((created || deleted) && diff.isEqual() && diff.allDeltas.isEmpty()) {
      headers.add(created ? "index 0000000..e69de29" : "index e69de29..0000000");
    }
    return new Unified(diff, context, created ? NO_FILE : left, deleted ? NO_FILE : right, headers);
  }

  private static String mode(Path file) {
    return Files.isExecutable(file) ? "100755" : "100644";
  }

  /** The lines before the first hunk; none if there is nothing to say. */
  public List<String> headers() {
    List<String> headers = new ArrayList<>();
    if (diff.isEqual()) {
      return gitHeaders.size() > 1 && diff.allDeltas.isEmpty() ? List.copyOf(gitHeaders) : headers;
    }
    if (diff.left().document.encoding() != Encoding.BYTES
        || diff.right().document.encoding() != Encoding.BYTES) {
      headers.add(
          FilePatch.ENCODINGS + diff.left().encoding() + " " + diff.right().encoding());
    }
    headers.addAll(gitHeaders);
    headers.add("--- " + leftLabel);
    headers.add("+++ " + rightLabel);
    return headers;
  }

  /** Writes the patch, with each line's own bytes. Equal texts give nothing. */
  public void writeTo(OutputStream out) throws IOException {
    for (String header : headers()) {
      out.write((header + "\n").getBytes(StandardCharsets.UTF_8));
    }
    HunkWriter.write(diff.leftLines(), diff.rightLines(), diff.hunks(context), out);
  }

  /** The patch, read as UTF-8. */
  @Override
  public String toString() {
    return Spool.asString(this::writeTo);
  }
}
