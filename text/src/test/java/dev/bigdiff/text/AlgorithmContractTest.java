package dev.bigdiff.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for all four algorithms. In short cases, one character is one line. */
class AlgorithmContractTest {
  private static Differ differ(Algorithm algorithm) {
    return Differ.standard().withAlgorithm(algorithm);
  }

  private static int cost(List<Delta> deltas) {
    return deltas.stream()
        .mapToInt(delta -> delta.leftLength() + delta.rightLength())
        .sum();
  }

  private static <T> void assertLeadsTo(List<T> left, List<T> right, List<Delta> deltas) {
    List<T> rebuilt = new ArrayList<>();
    int next = 0;
    for (Delta delta : deltas) {
      assertThat(delta.leftLength() + delta.rightLength()).isPositive();
      assertThat(delta.leftStart())
          .isGreaterThanOrEqualTo(delta.equals(deltas.get(0)) ? 0 : next + 1);
      rebuilt.addAll(left.subList(next, delta.leftStart()));
      assertThat(delta.rightStart()).isEqualTo(rebuilt.size());
      rebuilt.addAll(right.subList(delta.rightStart(), delta.rightEnd()));
      next = delta.leftEnd();
    }
    rebuilt.addAll(left.subList(next, left.size()));
    assertThat(rebuilt).isEqualTo(right);
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', ''",
    "abc, abc, ''",
    "'', z, 0-0>0-1",
    "ab, '', 0-2>0-0",
    "pq, pNq, 1-1>1-2",
    "abc, ac, 1-2>1-1",
    "abc, XbY, 0-1>0-1 2-3>2-3",
    "abcd, WXYZ, 0-4>0-4",
    "abcdefg, defgabc, 0-3>0-0 7-7>4-7",
    "aaa, aaaa, 3-3>3-4",
    "xaay, xNay, 1-2>1-2",
  })
  void findsTheObviousEdits(String left, String right, String expected) {
    for (Algorithm algorithm : Algorithm.values()) {
      String found =
          differ(algorithm).compare(Samples.lines(left), Samples.lines(right)).deltas().stream()
              .map(d ->
                  d.leftStart() + "-" + d.leftEnd() + ">" + d.rightStart() + "-" + d.rightEnd())
              .collect(Collectors.joining(" "));
      assertThat(found).as(algorithm.name()).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource
  void deltasLeadFromLeftToRight(Algorithm algorithm) {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      List<String> left = Samples.randomLines(random, round % 50 == 0 ? 900 : 40);
      List<String> right =
          round % 4 == 0 ? Samples.randomLines(random, 40) : Samples.edited(random, left);
      Differ differ = differ(algorithm);
      assertLeadsTo(
          left,
          right,
          differ.compare(String.join("", left), String.join("", right)).deltas());
      assertLeadsTo(left, right, differ.compare(left, right).deltas());
      assertLeadsTo(left, right, differ.compare(left, right, String::equals).deltas());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MINIMAL", "MYERS"})
  void smallDiffsAreAsShortAsALongestCommonSubsequenceAllows(Algorithm algorithm) {
    Random random = new Random(2);
    for (int round = 0; round < 3000; round++) {
      List<String> left = Samples.randomLines(random, 1 + round % 60);
      List<String> right =
          round % 2 == 0 ? Samples.randomLines(random, 60) : Samples.edited(random, left);
      int fewest = fewestEdits(left, right);
      Differ differ = differ(algorithm);
      assertThat(
              cost(differ.compare(String.join("", left), String.join("", right)).deltas()))
          .isEqualTo(fewest);
      assertThat(cost(differ.compare(left, right, String::equals).deltas())).isEqualTo(fewest);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void minimalStaysMinimalWhereOthersCutTheSearchShort(boolean distinct) {
    Random random = new Random(3);
    List<Integer> left =
        IntStream.range(0, 7000).mapToObj(i -> distinct ? i : i % 3000).toList();
    List<Integer> right = new ArrayList<>(left);
    Collections.shuffle(right, random);
    List<Delta> deltas = differ(Algorithm.MINIMAL).compare(left, right).deltas();
    assertLeadsTo(left, right, deltas);
    assertThat(cost(deltas)).isEqualTo(fewestEdits(left, right));
  }

  private static int fewestEdits(List<?> left, List<?> right) {
    int[] common = new int[right.size() + 1];
    for (Object element : left) {
      int diagonal = 0;
      for (int j = 1; j < common.length; j++) {
        int above = common[j];
        common[j] =
            element.equals(right.get(j - 1)) ? diagonal + 1 : Math.max(above, common[j - 1]);
        diagonal = above;
      }
    }
    return left.size() + right.size() - 2 * common[right.size()];
  }

  @ParameterizedTest
  @EnumSource
  void oneLineAgainstManyUnrelatedIsOneHunk(Algorithm algorithm) {
    TextDiff diff = differ(algorithm).compare("one\n", Samples.numbered(100_000, i -> "n" + i));
    assertThat(diff.deltas()).containsExactly(new Delta(0, 1, 0, 100_000));
    assertThat(diff.hunks(3)).hasSize(1);
  }

  /** Work is counted, not timed: an unbounded search would ask a hundred times as often. */
  @Test
  void theSearchIsBoundedOnUnrelatedLists() {
    int size = 100_000;
    List<Integer> left = new Random(4).ints(size, 0, 1000).boxed().toList();
    List<Integer> right = new Random(5).ints(size, 0, 1000).boxed().toList();
    long[] questions = {0};
    ListDiff<Integer> diff = Differ.standard().compare(left, right, (one, other) -> {
      questions[0]++;
      return one.equals(other);
    });
    assertThat(questions[0]).isLessThan(1500L * size);
    assertLeadsTo(left, right, diff.deltas());
  }

  @ParameterizedTest
  @EnumSource(names = "MINIMAL", mode = EnumSource.Mode.EXCLUDE)
  void hardInputsGetRightAndReasonableDiffs(Algorithm algorithm) {
    int size = 60_000;
    List<Integer> distinct = IntStream.range(0, size).boxed().toList();
    Map<List<Integer>, Integer> costs = Map.of(
        distinct.stream().map(i -> i ^ 1).toList(),
        size,
        distinct.stream().map(i -> size - 1 - i).toList(),
        2 * size - 2,
        distinct.stream().map(i -> (i + 9000) % size).toList(),
        18_000);
    costs.forEach((right, cost) -> {
      List<Delta> deltas = differ(algorithm).compare(distinct, right).deltas();
      assertLeadsTo(distinct, right, deltas);
      assertThat(cost(deltas)).isEqualTo(cost);
    });
    List<Integer> bits = new Random(6).ints(size, 0, 2).boxed().toList();
    List<Integer> otherBits = new Random(7).ints(size, 0, 2).boxed().toList();
    List<Delta> deltas = differ(algorithm).compare(bits, otherBits).deltas();
    assertLeadsTo(bits, otherBits, deltas);
    assertThat(cost(deltas)).isLessThan(size * 2 / 5);
  }

  @ParameterizedTest
  @EnumSource
  void anAddedBlockStartsWhereAPersonWouldStartIt(Algorithm algorithm) {
    String first = "/**\n * One.\n */\nvoid one() {\n  work();\n}\n\n";
    String added = "/**\n * Two.\n */\nvoid two() {\n  work();\n}\n\n";
    String last = "/**\n * Three.\n */\nvoid three() {}\n";
    assertThat(differ(algorithm).compare(first + last, first + added + last).deltas())
        .containsExactly(new Delta(7, 7, 7, 14));
    assertThat(differ(algorithm).compare(first + added + last, added + last).deltas())
        .containsExactly(new Delta(0, 7, 0, 0));
  }

  @ParameterizedTest
  @EnumSource(names = "PATIENCE", mode = EnumSource.Mode.EXCLUDE)
  void oneLineThatMovedPastManyCommonOnesIsTheWholeChange(Algorithm algorithm) {
    String common = Samples.numbered(5000, i -> "state " + i % 7);
    assertThat(
            cost(differ(algorithm).compare("rare\n" + common, common + "rare\n").deltas()))
        .isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"PATIENCE", "HISTOGRAM"})
  void rareLinesAnchorTheDiff(Algorithm algorithm) {
    assertThat(differ(algorithm)
            .compare(Samples.lines("U}}}"), Samples.lines("}}}U"))
            .deltas())
        .containsExactly(new Delta(0, 0, 0, 3), new Delta(1, 4, 4, 4));
  }
}
