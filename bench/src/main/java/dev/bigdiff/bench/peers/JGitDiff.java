package dev.bigdiff.bench.peers;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/** Prints the hunks that JGit's histogram finds between two files. */
public final class JGitDiff {
  private JGitDiff() {}

  public static EditList edits(RawText left, RawText right) {
    return new HistogramDiff().diff(RawTextComparator.DEFAULT, left, right);
  }

  public static void main(String[] files) throws IOException {
    RawText left = new RawText(Files.readAllBytes(Path.of(files[0])));
    RawText right = new RawText(Files.readAllBytes(Path.of(files[1])));
    DiffFormatter formatter = new DiffFormatter(new BufferedOutputStream(System.out, 64 << 10));
    formatter.format(edits(left, right), left, right);
    formatter.flush();
  }
}
