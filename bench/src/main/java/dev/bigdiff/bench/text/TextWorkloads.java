package dev.bigdiff.bench.text;

import dev.bigdiff.bench.harness.Target;
import dev.bigdiff.bench.harness.Workload;
import dev.bigdiff.bench.text.DiffProblem.Peer;
import dev.bigdiff.bench.text.LogScript.Shape;
import dev.bigdiff.bench.text.RebuildProblem.Means;
import java.util.List;
import java.util.function.DoubleFunction;

/** The texts that {@code bigdiff text}, {@code patch} and {@code merge} are timed on. */
public final class TextWorkloads {
  private static final double LOG_LINES = 2_000_000;
  private static final double LINES_IN_4G = 43_000_000;
  private static final double SHUFFLED_LINES = 100_000;
  private static final double FUNCTIONS_IN_10M = 12_500;
  private static final int FEWEST_FUNCTIONS = 50;

  private static final double FILES = 80_000;
  private static final int FEWEST_FILES = 100;

  private TextWorkloads() {}

  /** The workloads that have a target. */
  public static List<Workload> tuned() {
    Target target = new Target.Faster(2);
    return List.of(
        distinct("histogram", target),
        distinct("myers", target),
        distinct("patience", target),
        Workload.of(
            "source", target, scale -> new DiffProblem(source(scale), "histogram", Peer.JGIT)));
  }

  /** Texts that are hard to align, views for people, folders, and the other two commands. */
  public static List<Workload> untuned() {
    return List.of(
        log("repetitive-lines", Shape.REPETITIVE, LOG_LINES, Peer.GNU_DIFF),
        log("rewritten-lines", Shape.REWRITTEN, LOG_LINES, Peer.GNU_DIFF),
        log("shuffled-lines", Shape.SHUFFLED, SHUFFLED_LINES, Peer.GNU_DIFF),
        view(
            "lines",
            "side-by-side",
            ViewProblem.View.COLUMNS,
            scale -> new LogScript(Shape.DISTINCT, LOG_LINES * scale)),
        view("word-diff", "word-diff", ViewProblem.View.WORDS, scale -> source(10 * scale)),
        Workload.of("folders", new Target.None(), scale -> folders(FILES * scale, 10)),
        Workload.of(
            "patch-folder",
            new Target.None(),
            scale -> new FolderPatchProblem(folders(FILES / 4 * scale, 1))),
        rebuild("patch", Means.PATCH),
        rebuild("merge", Means.MERGE));
  }

  /** GNU diff would hold both files, which is twice the limit. */
  public static Workload huge() {
    return log("logs-4g", Shape.DISTINCT, LINES_IN_4G, Peer.NONE)
        .withMemory("4G")
        .withRuns(1);
  }

  private static FoldersProblem folders(double files, int editedOneIn) {
    return new FoldersProblem((int) Math.max(FEWEST_FILES, files), editedOneIn);
  }

  private static Script source(double scale) {
    return new SourceScript(Math.max(FEWEST_FUNCTIONS, Math.round(FUNCTIONS_IN_10M * scale)));
  }

  private static Workload distinct(String algorithm, Target target) {
    return Workload.of(
            "lines",
            target,
            scale -> new DiffProblem(
                new LogScript(Shape.DISTINCT, LOG_LINES * scale), algorithm, Peer.GNU_DIFF))
        .renamed("lines-" + algorithm);
  }

  private static Workload log(String name, Shape shape, double lines, Peer peer) {
    return Workload.of(
        name,
        new Target.None(),
        scale -> new DiffProblem(new LogScript(shape, lines * scale), "histogram", peer));
  }

  private static Workload view(
      String inputs, String name, ViewProblem.View view, DoubleFunction<Script> script) {
    return Workload.of(
            inputs,
            new Target.None(),
            scale ->
                new ViewProblem(new DiffProblem(script.apply(scale), "histogram", Peer.NONE), view))
        .renamed(name);
  }

  private static Workload rebuild(String name, Means means) {
    return Workload.of(
        name,
        new Target.None(),
        scale -> new RebuildProblem(new LogScript(Shape.DISTINCT, LOG_LINES * scale), means));
  }
}
