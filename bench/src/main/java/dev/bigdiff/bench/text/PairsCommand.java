package dev.bigdiff.bench.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.bench.data.TextBuffer;
import dev.bigdiff.bench.harness.Check;
import dev.bigdiff.bench.harness.Target;
import dev.bigdiff.bench.peers.JGitDiff;
import dev.bigdiff.text.Delta;
import dev.bigdiff.text.Differ;
import dev.bigdiff.text.FilePair;
import dev.bigdiff.text.Folders;
import dev.bigdiff.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.eclipse.jgit.diff.RawText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The one timing that is of calls within a process, not of whole processes. */
@Command(
    name = "pairs",
    description =
        "Times the Java API beside JGit's histogram on many small pairs of files, warm and on one thread.")
public final class PairsCommand implements Runnable {
  private static final int GENERATED_PAIRS = 4000;
  private static final int MOST_FUNCTIONS = 40;
  private static final int ROUNDS = 25;
  private static final int TIMED_ROUNDS = 9;

  @Parameters(
      arity = "0..2",
      paramLabel = "FOLDER",
      description =
          "Two versions of a source tree, whose differing files are the pairs (default: generated C).")
  List<Path> folders = new ArrayList<>();

  private final Differ differ = Differ.standard().withLimits(Limits.defaults().withThreads(1));

  @SuppressWarnings("ArrayRecordComponent")
  private record Pair(byte[] left, byte[] right) {}

  @Override
  public void run() {
    List<Pair> pairs = folders.isEmpty() ? generate() : read();
    List<ToIntFunction<Pair>> tools = List.of(
        pair -> ours(pair).size(),
        pair ->
            JGitDiff.edits(new RawText(pair.left()), new RawText(pair.right())).size());
    long[][] nanos = new long[tools.size()][TIMED_ROUNDS];
    long[] deltas = new long[tools.size()];
    for (int round = 0; round < ROUNDS; round++) {
      for (int tool = 0; tool < tools.size(); tool++) {
        long start = System.nanoTime();
        deltas[tool] = pairs.stream().mapToInt(tools.get(tool)).sum();
        nanos[tool][round % TIMED_ROUNDS] = System.nanoTime() - start;
      }
    }
    long ourLines = pairs.stream().mapToLong(pair -> check(pair, ours(pair))).sum();
    long theirLines =
        pairs.stream().mapToLong(pair -> check(pair, theirs(pair))).sum();
    Target target = new Target.Faster(2);
    double speedUp = medianMillis(nanos[1]) / medianMillis(nanos[0]);
    String line = "%-8s %7.1f ms, %d deltas, %d changed lines%n";
    System.out.printf(Locale.ROOT, line, "bigdiff", medianMillis(nanos[0]), deltas[0], ourLines);
    System.out.printf(Locale.ROOT, line, "jgit", medianMillis(nanos[1]), deltas[1], theirLines);
    System.out.println(pairs.size() + " pairs: " + target.ratio(speedUp) + ", target "
        + target.goal() + " " + target.verdict(speedUp));
  }

  private List<Delta> ours(Pair pair) {
    return differ.compare(Text.of(pair.left()), Text.of(pair.right())).deltas();
  }

  private static List<Delta> theirs(Pair pair) {
    return JGitDiff.edits(new RawText(pair.left()), new RawText(pair.right())).stream()
        .map(edit -> new Delta(edit.getBeginA(), edit.getEndA(), edit.getBeginB(), edit.getEndB()))
        .toList();
  }

  /** Checks that the deltas lead from left to right, and returns how many lines they change. */
  private static long check(Pair pair, List<Delta> deltas) {
    List<String> lines = new ArrayList<>(lines(pair.left()));
    List<String> right = lines(pair.right());
    for (Delta delta : deltas) {
      List<String> changed =
          lines.subList(delta.rightStart(), delta.rightStart() + delta.leftLength());
      changed.clear();
      changed.addAll(right.subList(delta.rightStart(), delta.rightEnd()));
    }
    Check.expect("result of the deltas", true, lines.equals(right));
    return deltas.stream()
        .mapToLong(delta -> delta.leftLength() + delta.rightLength())
        .sum();
  }

  private static List<String> lines(byte[] text) {
    return text.length == 0 ? List.of() : List.of(new String(text, ISO_8859_1).split("(?<=\n)"));
  }

  private static double medianMillis(long[] nanos) {
    return Arrays.stream(nanos).sorted().toArray()[nanos.length / 2] / 1e6;
  }

  private static List<Pair> generate() {
    Script script = new SourceScript(Long.MAX_VALUE);
    List<Pair> pairs = new ArrayList<>();
    for (long piece = 0; pairs.size() < GENERATED_PAIRS; piece += MOST_FUNCTIONS) {
      int functions = 1 + (int) (piece / MOST_FUNCTIONS % MOST_FUNCTIONS);
      addIfDifferent(
          pairs, text(script, piece, functions, false), text(script, piece, functions, true));
    }
    return pairs;
  }

  private static byte[] text(Script script, long first, int count, boolean edited) {
    TextBuffer text = new TextBuffer();
    for (int i = 0; i < count; i++) {
      script.write(first + i, edited, text);
    }
    return Arrays.copyOf(text.bytes(), text.length());
  }

  private List<Pair> read() {
    List<Pair> pairs = new ArrayList<>();
    Folders.walk(folders.get(0), folders.get(folders.size() - 1), List.of(".git"), pair -> {
      if (pair.leftKind() == FilePair.Kind.FILE && pair.rightKind() == FilePair.Kind.FILE) {
        addIfDifferent(pairs, bytes(pair.left()), bytes(pair.right()));
      }
      return true;
    });
    if (pairs.isEmpty()) {
      throw new BigDiffException("no text file differs; name two versions of one source tree");
    }
    return pairs;
  }

  private static void addIfDifferent(List<Pair> pairs, byte[] left, byte[] right) {
    if (!Arrays.equals(left, right) && !RawText.isBinary(left) && !RawText.isBinary(right)) {
      pairs.add(new Pair(left, right));
    }
  }

  private static byte[] bytes(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw BigDiffException.reading(file, e);
    }
  }
}
