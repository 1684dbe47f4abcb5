package dev.bigdiff.core.internal.sets;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.Limits;
import dev.bigdiff.base.Progress;
import dev.bigdiff.core.sets.Ids;
import dev.bigdiff.core.sets.Operator;
import dev.bigdiff.core.sets.SetOperation;
import dev.bigdiff.core.sets.SetSummary;
import dev.bigdiff.core.spi.ReadLimits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random lists, saved in random ways, against {@link HashSet}. Tiny batches and a tiny memory take
 * small inputs through chunk edges, spilling and splitting. It lives beside the formats that it reads.
 */
class SetsPropertyTest {
  @TempDir
  Path folder;

  /** An id, and a line that holds it. */
  private record Line(String id, String written) {}

  private static String id(int style, int number) {
    String hex = HexFormat.of().toHexDigits(new SplittableRandom(number).nextLong());
    return switch (style) {
      case 0 -> hex + hex;
      case 1 -> "0".repeat(32) + HexFormat.of().toHexDigits(number);
      case 2 -> "f".repeat(48) + hex;
      case 3 -> String.valueOf(number * 7919L);
      case 4 -> "Zoë." + number + "@example.com";
      default -> "Id-" + number + "x".repeat(number % 97 == 0 ? 2500 : number % 23);
    };
  }

  private static List<Line> lines(Random random, int style, int count, int range) {
    boolean messy = random.nextBoolean();
    String usualEnd = random.nextInt(3) == 0 ? "\r\n" : "\n";
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String id = messy && i > 0 && random.nextInt(30) == 0 ? "" : id(style, random.nextInt(range));
      String text = switch (messy ? random.nextInt(8) : 7) {
        case 0 -> " " + id + "\t";
        case 1 -> '"' + id + '"';
        case 2 -> style <= 2 ? id.toUpperCase(Locale.ROOT) : id;
        default -> id;
      };
      lines.add(new Line(id, text + (messy && random.nextInt(9) == 0 ? "\r\n" : usualEnd)));
    }
    return lines;
  }

  /** A file, or a folder of parts, each plain, compressed or in UTF-16. */
  private Ids save(Random random, String name, List<Line> lines) throws IOException {
    Path parts = Files.createDirectory(folder.resolve(name));
    int count = 1 + random.nextInt(3);
    for (int part = 0; part < count; part++) {
      String text =
          text(lines.subList(part * lines.size() / count, (part + 1) * lines.size() / count));
      int form = random.nextInt(5);
      byte[] bytes = ((form < 2 ? "\uFEFF" : "") + text).getBytes(form == 0 ? UTF_16LE : UTF_8);
      OutputStream file = Files.newOutputStream(parts.resolve("part" + part));
      try (OutputStream out = form == 2 ? new GZIPOutputStream(file) : file) {
        out.write(bytes);
      }
    }
    return Ids.of(parts);
  }

  private static String text(List<Line> lines) {
    return lines.stream().map(Line::written).collect(Collectors.joining());
  }

  private static Set<String> ids(List<Line> lines) {
    return lines.stream().map(Line::id).collect(Collectors.toCollection(HashSet::new));
  }

  private static List<Line> expected(
      Operator operator, boolean unique, List<Line> a, List<Line> b) {
    Set<String> inA = ids(a);
    Set<String> inB = ids(b);
    Set<String> seen = new HashSet<>();
    return (operator.filters() ? a.stream() : Stream.concat(a.stream(), b.stream()))
        .filter(line -> !line.id().isEmpty())
        .filter(line -> switch (operator) {
          case SUBTRACT -> !inB.contains(line.id());
          case INTERSECT -> inB.contains(line.id());
          case XOR -> inA.contains(line.id()) != inB.contains(line.id());
          default -> true;
        })
        .filter(line -> seen.add(line.id()) || (operator.filters() && !unique))
        .toList();
  }

  private SetSummary run(
      SetRules rules, LineOutput output, long memory, int threads, int batchBytes) {
    return SetRun.run(
        rules,
        output,
        new Limits(memory, threads, folder),
        new ReadLimits(folder, batchBytes, 1 << 16),
        Progress.IGNORED);
  }

  @Test
  void everyOperationAgreesWithHashSet() throws IOException {
    int spilled = 0;
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(new SplittableRandom(seed).nextLong());
      int style = random.nextInt(6);
      int[] sizes = {1, 40, 700, 6000};
      int range = 1 + random.nextInt(random.nextInt(5) == 0 ? 3 : 8000);
      List<Line> a = lines(random, style, sizes[random.nextInt(4)], range);
      List<Line> b = lines(random, style, sizes[random.nextInt(4)], range);
      Operator operator =
          List.of(Operator.values()).get(random.nextInt(random.nextBoolean() ? 2 : 5));
      SetRules rules =
          new SetRules(operator, List.of(save(random, "a" + seed, a), save(random, "b" + seed, b)));
      rules.unique = random.nextInt(4) == 0;
      long memory = random.nextBoolean() ? 16 << 10 : 64 << 20;
      int batchBytes = 300 << random.nextInt(7);
      Path file = folder.resolve("result");
      ByteArrayOutputStream stream = new ByteArrayOutputStream();
      boolean toFile = random.nextBoolean();

      SetSummary summary = run(
          rules,
          toFile ? LineOutput.file(file) : LineOutput.stream(stream),
          memory,
          1 + seed % 3,
          batchBytes);

      List<Line> expected = expected(operator, rules.unique, a, b);
      assertThat(toFile ? Files.readString(file) : stream.toString(UTF_8))
          .as("seed %d", seed)
          .isEqualTo(text(expected));
      assertThat(summary.kept())
          .isEqualTo(expected.size())
          .isEqualTo(run(rules, null, memory, 2, batchBytes).kept());
      assertThat(summary.lists().get(0).lines()).isEqualTo(a.size());
      assertThat(summary.lists().get(1).blank())
          .isEqualTo(b.stream().filter(line -> line.id().isEmpty()).count());
      spilled += summary.spilledBytes() > 0 ? 1 : 0;
    }
    assertThat(spilled).isGreaterThan(30);
  }

  @ParameterizedTest
  @ValueSource(ints = {16 << 10, 64 << 20})
  void aClashOfLetterCaseIsFoundWhateverThePlan(int memory) throws IOException {
    Random random = new Random(1);
    List<Line> many = lines(random, 5, 5000, 100_000);
    for (int linesOfA : new int[] {3, 5000}) {
      Path a =
          Files.writeString(folder.resolve("a"), text(many.subList(0, linesOfA)) + "Straße-Ω\n");
      Path b = Files.writeString(folder.resolve("b"), text(many) + "straße-ω\n");
      SetRules rules = new SetRules(Operator.SUBTRACT, List.of(Ids.of(a), Ids.of(b)));
      assertThatThrownBy(
              () -> run(rules, LineOutput.stream(OutputStream.nullOutputStream()), memory, 2, 999))
          .hasMessageContaining("line " + (linesOfA + 1) + ": 'Straße-Ω' would match");
    }
  }

  @Test
  void aTemporaryFolderThatFailsLeavesNoOutput() throws IOException {
    Path a = Files.writeString(folder.resolve("a"), text(lines(new Random(1), 0, 5000, 5000)));
    Limits limits = new Limits(16 << 10, 2, folder.resolve("gone"));
    assertThatThrownBy(
            () -> SetOperation.shuffle(Ids.of(a)).limits(limits).writeTo(folder.resolve("out")))
        .isInstanceOf(BigDiffException.class)
        .hasMessageContaining("--temp");
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void linesOfOneWidthMayHideOtherLineEnds() throws IOException {
    String even = "abcde\n".repeat(300);
    Path file = Files.writeString(
        folder.resolve("a"), even + "ab\nde\n" + even + "a\rcde\n" + even + "abcd\r\nz");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    run(
        new SetRules(Operator.UNIQUE, List.of(Ids.of(file))),
        LineOutput.stream(out),
        1 << 20,
        2,
        1200);
    assertThat(out.toString(UTF_8)).isEqualTo("abcde\nab\nde\na\ncde\nabcd\r\nz\r\n");
  }

  @Test
  void aSeedGivesOneOrderAtAnyThreadsMemoryAndPackaging() throws IOException {
    Random random = new Random(2);
    List<Line> lines = lines(random, 5, 20_000, 500);
    Set<String> orders = new HashSet<>();
    for (int round = 0; round < 4; round++) {
      SetRules rules = new SetRules(Operator.SHUFFLE, List.of(save(random, "s" + round, lines)));
      rules.seed = 7L;
      long memory = round % 2 == 0 ? 64 << 10 : 64 << 20;
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      SetSummary summary = run(rules, LineOutput.stream(out), memory, 1 + round, 1000 << round);
      assertThat(summary.spilledBytes() + memory).isGreaterThan(text(lines).length());
      orders.add(out.toString(UTF_8));

      rules.head = 37L * round * round;
      ByteArrayOutputStream head = new ByteArrayOutputStream();
      run(rules, LineOutput.stream(head), memory, 2, 1000);
      assertThat(head.toString(UTF_8).lines())
          .containsExactlyElementsOf(
              out.toString(UTF_8).lines().limit(rules.head).toList());
    }
    assertThat(orders).hasSize(1).doesNotContain(text(lines));
    assertThat(orders.iterator().next().lines().sorted().toList())
        .isEqualTo(text(lines).lines().sorted().toList());
  }

  private List<String> shuffle(Path file, long seed) {
    SetRules rules = new SetRules(Operator.SHUFFLE, List.of(Ids.of(file)));
    rules.seed = seed;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    run(rules, LineOutput.stream(out), 16 << 20, 1, 4096);
    return out.toString(UTF_8).lines().toList();
  }

  private static double chiSquare(LongStream counts, double expected) {
    return counts
        .mapToDouble(count -> (count - expected) * (count - expected) / expected)
        .sum();
  }

  @Test
  void everyOrderOfFourLinesIsEquallyLikely() throws IOException {
    Path file = Files.writeString(folder.resolve("four"), "a\nb\nc\nd\n");
    Map<List<String>, Long> counts = LongStream.range(0, 2400)
        .mapToObj(seed -> shuffle(file, seed))
        .collect(Collectors.groupingBy(order -> order, Collectors.counting()));
    assertThat(counts).hasSize(24);
    // The 0.1% and 99.9% points for 23 degrees of freedom.
    assertThat(chiSquare(counts.values().stream().mapToLong(count -> count), 100))
        .isBetween(7.5, 49.7);
  }

  @Test
  void aLinesPlaceDependsNeitherOnWhereItWasNorOnItsNeighbour() throws IOException {
    int size = 100_000;
    Path file = Files.write(
        folder.resolve("numbers"),
        IntStream.range(0, size).mapToObj(String::valueOf).toList());
    int[] order = shuffle(file, 3).stream().mapToInt(Integer::parseInt).toArray();
    long[] moves = new long[100];
    long[] neighbours = new long[100];
    for (int place = 0; place < size; place++) {
      moves[order[place] * 10 / size * 10 + place * 10 / size]++;
      neighbours[order[place] % 10 * 10 + order[(place + 1) % size] % 10]++;
    }
    // The same points for 81 degrees of freedom.
    assertThat(chiSquare(LongStream.of(moves), size / 100.0)).isBetween(47.3, 126.1);
    assertThat(chiSquare(LongStream.of(neighbours), size / 100.0)).isBetween(47.3, 126.1);
  }
}
