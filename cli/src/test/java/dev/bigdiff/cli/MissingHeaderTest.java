package dev.bigdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Databases export without a header by default, and the first row is then taken for one. */
class MissingHeaderTest {
  @TempDir
  Path folder;

  private String printed(String left, String right, String options) throws IOException {
    RowsRun run = RowsRun.ofLines(folder, left, right, options.split(" "));
    return run.out() + run.err();
  }

  @ParameterizedTest
  @CsvSource(delimiterString = " ¦ ", textBlock = """
      1,a,5 / 2,b,6 ¦ 1,a,5 / 2,b,6 ¦ --no-key ¦ pass --no-header
      1,a,5 / 2,b,6 ¦ 1,a,9 / 2,b,8 ¦ --key 1 ¦ pass --no-header
      1,a,5 / 2,b,6 ¦ 2,b,6 / 1,a,5 ¦ --key 1 ¦ pass --no-header
      1,a,5 / 2,b,6 ¦ 1,a,5 / 2,b,6 ¦ --key id ¦ pass --no-header
      id,n,v / 1,a,5 ¦ 1,a,5 / 2,b,6 ¦ --key id ¦ pass --right-no-header
      id,f,v / 1,t,5 ¦ x,f,2024-01-31 / y,t,6 ¦ --no-key ¦ pass --right-no-header
      ann@x.org,5 / bo@x.org,6 ¦ email,v / ann@x.org,5 ¦ --no-key ¦ pass --left-no-header
      """)
  void aHeaderThatLooksLikeARowIsPointedOut(
      String left, String right, String options, String advice) throws IOException {
    assertThat(printed(left, right, options)).contains(advice);
  }

  @ParameterizedTest
  @CsvSource(delimiterString = " ¦ ", textBlock = """
      land,2022,2023 / x,1,2 ¦ land,2023,2024 / x,2,3 ¦ --key land
      0,1,2 / a,b,c ¦ 0,1,2 / a,b,d ¦ --no-key
      7,a / 8,b ¦ 7,a / 8,c ¦ --no-header
      """)
  void yearsAndPositionsAreNames(String left, String right, String options) throws IOException {
    assertThat(printed(left, right, options)).startsWith("Different").doesNotContain("-no-header");
  }
}
