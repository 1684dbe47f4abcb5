package dev.bigdiff.text;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
  private static Merge merge(String base, String ours, String theirs) {
    return Differ.standard().merge(Samples.lines(base), Samples.lines(ours), Samples.lines(theirs));
  }

  @ParameterizedTest
  @CsvSource({
    "abc, Abc, abC, AbC",
    "abc, aXc, aXc, aXc",
    "abcde, bcde, abcdeF, bcdeF",
    "'', '', z, z"
  })
  void separateOrIdenticalChangesJoin(String base, String ours, String theirs, String expected) {
    Merge merge = merge(base, ours, theirs);
    assertThat(merge.conflicts()).isEmpty();
    assertThat(merge.text()).isEqualTo(Samples.lines(expected));
  }

  @Test
  void aConflictIsWrittenInEachStyle() {
    Merge merge = merge("abc", "aSXc", "aSYc");
    assertThat(merge.conflicts()).containsExactly(new Merge.Conflict(1, 2, 1, 3, 1, 3));
    assertThat(merge.text()).isEqualTo("a\nS\n<<<<<<< ours\nX\n=======\nY\n>>>>>>> theirs\nc\n");
    assertThat(merge.text(Merge.Style.MARKERS_WITH_BASE))
        .isEqualTo("a\n<<<<<<< ours\nS\nX\n||||||| base\nb\n=======\nS\nY\n>>>>>>> theirs\nc\n");
    assertThat(merge.text(Merge.Style.OURS)).isEqualTo(Samples.lines("aSXc"));
    assertThat(merge.text(Merge.Style.THEIRS)).isEqualTo(Samples.lines("aSYc"));
    assertThat(merge.text(Merge.Style.UNION)).isEqualTo(Samples.lines("aSXYc"));
  }

  @ParameterizedTest
  @CsvSource({"abc, ac, aXc", "ab, Ab, aB", "ab, aXb, aYb", "'', x, y"})
  void changesThatOverlapOrTouchConflict(String base, String ours, String theirs) {
    assertThat(merge(base, ours, theirs).conflicts()).hasSize(1);
  }

  @Test
  void markersStandOnTheirOwnLinesWithTheFilesLineEnds() {
    assertThat(Differ.standard().merge("a\r\nb", "a\r\nX", "a\r\nY").text())
        .isEqualTo("a\r\n<<<<<<< ours\r\nX\r\n=======\r\nY\r\n>>>>>>> theirs\r\n");
  }

  @Test
  void utf16StaysUtf16() throws IOException {
    Function<String, Text> text =
        lines -> Text.of(("\uFEFF" + Samples.lines(lines)).getBytes(UTF_16LE));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Differ.standard()
        .merge(text.apply("abc"), text.apply("甲bc"), text.apply("ab丙"))
        .writeTo(out, Merge.Style.MARKERS);
    assertThat(out.toString(UTF_16LE)).isEqualTo("\uFEFF甲\nb\n丙\n");
  }

  @Test
  void linesThatUtf16CannotHoldAreNamedAsTheCause() {
    Merge merge = Differ.standard()
        .merge(Text.of("a\n"), Text.of("\uFEFFa\n".getBytes(UTF_16LE)), Samples.bytes("\u00e9\n"));
    assertThatThrownBy(() -> merge.writeTo(new ByteArrayOutputStream(), Merge.Style.MARKERS))
        .hasMessageContaining("convert the files to one encoding");
  }

  @Test
  void aSideThatChangedNothingYieldsAndTheOrderOfSidesDoesNotMatter() {
    Random random = new Random(1);
    Differ differ = Differ.standard();
    for (int round = 0; round < 2000; round++) {
      List<String> lines = Samples.randomLines(random, 40);
      String base = Samples.join(random, lines);
      String ours = Samples.join(random, Samples.edited(random, lines));
      String theirs = Samples.join(random, Samples.edited(random, lines));
      assertThat(differ.merge(base, base, theirs).text()).isEqualTo(theirs);
      assertThat(differ.merge(base, ours, base).text()).isEqualTo(ours);
      assertThat(differ.merge(base, ours, ours).text()).isEqualTo(ours);
      assertThat(differ.merge(base, ours, theirs).text(Merge.Style.OURS))
          .isEqualTo(differ.merge(base, theirs, ours).text(Merge.Style.THEIRS));
    }
  }
}
