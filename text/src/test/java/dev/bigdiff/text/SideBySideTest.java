package dev.bigdiff.text;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bigdiff.base.BigDiffException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SideBySideTest {
  private static final Tags TAGS = Tags.of("~", "~", "**", "**");

  private static SideBySide view(String left, String right) {
    return Differ.standard().compare(left, right).sideBySide();
  }

  private static List<String> merged(SideBySide view) {
    return view.rows().stream().map(TAGS::merged).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "WORDS, the quick fox, the slow fox, the ~quick~**slow** fox",
    "WORDS, one two three., 1 2 three., ~one two~**1 2** three.",
    "CHARACTERS, colour, color, colo~u~r",
    "LINES, a b, a c, ~a b~**a c**",
    "CHARACTERS, x😀, x😁, x~😀~**😁**",
    "CHARACTERS, 👨‍👩‍👧, 👨‍👩‍👦, ~👨‍👩‍👧~**👨‍👩‍👦**",
    "CHARACTERS, 🇩🇪🇫🇷, 🇩🇪🇫🇮, 🇩🇪~🇫🇷~**🇫🇮**",
    "CHARACTERS, cafe\u0301, cafe\u0300, caf~e\u0301~**e\u0300**",
    "WORDS, 我们明天去北京开会。, 我们明天去上海开会。, 我们明天去~北京~**上海**开会。",
    "WORDS, привет мир, привет мор, привет ~мир~**мор**"
  })
  void marksCoverWholeWordsOrCharacters(Marks marks, String left, String right, String expected) {
    assertThat(merged(view(left, right).withMarks(marks))).containsExactly(expected);
  }

  @Test
  void htmlIsMarkedFirstAndEscapedAfterwards() {
    assertThat(view("i<n", "i>n").withMarks(Marks.CHARACTERS).html())
        .contains("i<del>&lt;</del>n", "i<ins>&gt;</ins>n");
    assertThat(
            view("<script>'\"&\u001b\u202e\n", "<script>'\"&\u001b\u202e\r\n").html())
        .contains("&lt;script&gt;&#39;&quot;&amp;␛\\u202e<span class=\"ending\">CRLF</span>")
        .doesNotContain("<script");
  }

  @Test
  void invalidBytesAreMarkedAndSpelledOut() {
    TextDiff diff = Differ.standard().compare(Samples.bytes("a \u00fe"), Samples.bytes("a \u00ff"));
    assertThat(diff.sideBySide().html()).contains("a <del>\\xfe</del>", "a <ins>\\xff</ins>");
  }

  @Test
  void ignoredDifferencesAreNotMarked() {
    TextDiff diff = Differ.standard()
        .ignoring(Ignore.CASE, Ignore.ALL_SPACE)
        .compare("A = f(1)\n", "a=f(2) \r\n");
    Row row = diff.sideBySide().rows().get(0);
    assertThat(TAGS.left(row)).isEqualTo("A = f(~1~)");
    assertThat(TAGS.right(row)).isEqualTo("a=f(**2**) ");
    assertThat(row.endingChanged()).isFalse();
  }

  @Test
  void aLineIsPairedWithTheOneThatItBecame() {
    assertThat(merged(view(
            "int total = sum(prices);\n", "log.debug(\"hi\");\nlong total = sum(prices);\n}\n")))
        .containsExactly("**log.debug(\"hi\");**", "~int~**long** total = sum(prices);", "**}**");
  }

  @Test
  void commentedOutLinesPairWithTheirOriginals() {
    List<IntFunction<String>> shapes = List.of(
        i -> "value" + i + " = compute(" + i + ");",
        i -> "" + i,
        i -> List.of("if (x) {", "  y();", "}", "").get(i % 4));
    for (IntFunction<String> line : shapes) {
      assertThat(view(Samples.numbered(40, line), Samples.numbered(40, i -> "// " + line.apply(i)))
              .rows())
          .hasSize(40)
          .allMatch(row -> row.kind() == Row.Kind.CHANGED
              && row.left().index() == row.right().index());
    }
  }

  @Test
  void aLongLineWithOneEditHasOneMark() {
    String half = "lorem ipsum ".repeat(4200);
    assertThat(merged(view(half + "a " + half, half + "b " + half)))
        .containsExactly(half + "~a~**b** " + half);
  }

  @Test
  void aHugeLineKeepsAFewMarksAndJoinsVeryMany() {
    String words = "lorem ipsum ".repeat(80_000);
    assertThat(merged(view("a " + words + "b", "A " + words + "B")))
        .containsExactly("~a~**A** " + words + "~b~**B**");
    assertThat(
            view("a " + words, "a " + words.replace("ipsum", "x")).rows().get(0).merged())
        .extracting(Span::kind)
        .containsExactly(Span.Kind.SAME, Span.Kind.REMOVED, Span.Kind.ADDED, Span.Kind.SAME);
  }

  @Test
  void manyRewrittenLinesStayPairedPastALargeInsertion() {
    IntFunction<String> line = i -> Long.toString((i * 0x9E3779B97F4A7C15L) >>> 1, 36) + " "
        + Integer.toHexString(i * 0x61C88647);
    String right =
        Samples.numbered(500, i -> "# note") + Samples.numbered(20_000, i -> line.apply(i) + ";");
    List<String> rows = merged(view(Samples.numbered(20_000, line), right));
    assertThat(rows).hasSize(20_500);
    assertThat(rows.subList(500, 20_500))
        .isEqualTo(
            IntStream.range(0, 20_000).mapToObj(i -> line.apply(i) + "**;**").toList());
  }

  @Test
  void aMovedBlockIsMarkedAtBothEndsButALoneBraceIsNot() {
    String block = "void movedFunction() {\n  somethingLong();\n";
    TextDiff diff = Differ.standard()
        .compare(block + Samples.lines("a}bcdef"), Samples.lines("abcd}ef") + block);
    assertThat(diff.moves()).containsExactly(new Move(0, 7, 2));
    assertThat(diff.sideBySide().withContext(0).rows())
        .extracting(Row::kind)
        .containsExactly(
            Row.Kind.MOVED_FROM,
            Row.Kind.MOVED_FROM,
            Row.Kind.REMOVED,
            Row.Kind.ADDED,
            Row.Kind.MOVED_TO,
            Row.Kind.MOVED_TO);
  }

  @Test
  void otherEncodingsAreReadAsTold() {
    Charset gbk = Charset.forName("GBK");
    TextDiff diff =
        Differ.standard().compare(Text.of("去北京".getBytes(gbk)), Text.of("去南京".getBytes(gbk)));
    assertThat(merged(diff.sideBySide().withCharset(gbk))).containsExactly("去~北~**南**京");
    assertThatThrownBy(() -> diff.sideBySide().withCharset(UTF_16LE))
        .isInstanceOf(BigDiffException.class);
  }

  @Test
  void rowsHoldEveryLineOfBothSidesOnceAndInOrder() {
    Random random = new Random(1);
    for (int round = 0; round < 600; round++) {
      List<String> lines = Samples.randomLines(random, round % 20 == 0 ? 400 : 30);
      List<String> others = Samples.edited(random, lines);
      if (round % 3 == 0) {
        others.replaceAll(line -> random.nextInt(3) + line);
      }
      TextDiff diff =
          Differ.standard().compare(Samples.join(random, lines), Samples.join(random, others));
      List<Row> rows = diff.sideBySide()
          .withMarks(round % 2 == 0 ? Marks.WORDS : Marks.CHARACTERS)
          .rows();
      assertThat(rows.stream()
              .map(Row::left)
              .filter(Objects::nonNull)
              .map(Row.Line::text)
              .toList())
          .isEqualTo(diff.left().lines(0, diff.left().lineCount()));
      assertThat(rows.stream()
              .map(Row::right)
              .filter(Objects::nonNull)
              .map(Row.Line::text)
              .toList())
          .isEqualTo(diff.right().lines(0, diff.right().lineCount()));
    }
  }
}
