package dev.bigdiff.cli;

import static dev.bigdiff.cli.ReportFixture.ACTIVE_VALUES;
import static dev.bigdiff.cli.ReportFixture.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** HTML reports as a person uses them. */
class BrowserTest {
  private static ChromeDriver browser;

  private ReportFixture make;

  @BeforeAll
  static void startBrowser() {
    browser = Chromium.start();
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    make = new ReportFixture(folder);
  }

  /** A script's error and a breach of the page's policy both land here. */
  @AfterEach
  void theConsoleIsQuiet() {
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
  }

  private static void open(Path page) {
    browser.get(page.toUri().toString());
  }

  /** The text of each such element that is displayed. */
  private static List<String> texts(String selector) {
    List<?> texts = (List<?>) browser.executeScript(
        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
        selector);
    return texts.stream().map(String::valueOf).toList();
  }

  private static void click(String selector) {
    browser.findElement(By.cssSelector(selector)).click();
  }

  private static void type(String keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  private Path orders() throws IOException {
    return make.rows(
        "r.html",
        "k,price,note,city\n" + lines(300, i -> i + ",1,leave it at the front door,town" + i),
        "k,price,note,city\n"
            + lines(
                302,
                i -> i == 0
                    ? null
                    : i + "," + (i < 200 ? 2 : 1) + ",leave it at the "
                        + (i == 250 ? "back" : "front") + " door,town" + i));
  }

  @Test
  void rowsAreFilteredSearchedAndUnfolded() throws IOException {
    open(orders());
    assertThat(texts(".found h3")).containsExactly("Changed200", "Removed1", "Added2");
    assertThat(texts(".cells .name")).hasSize(12).containsOnly("price");
    click(".changed .more");
    assertThat(texts(".cells tbody")).hasSize(112);

    click("[data-kind=added]");
    assertThat(texts(".found .key")).containsExactly("300", "301");

    click(".columns li:nth-child(2) .link");
    assertThat(texts(".cells .key .value")).containsExactly("250");
    assertThat(texts(".cells .mark")).containsExactly("front", "back");
    click("[aria-expanded]");
    assertThat(texts(".cells .name")).containsExactly("price", "note", "city");

    click("[data-kind='']");
    browser.findElement(By.cssSelector("[type=search]")).sendKeys("TOWN199");
    assertThat(texts(".found h3")).containsExactly("Changed1 of 200");
    assertThat(texts(".cells .name")).containsExactly("price", "city");
    click("[type=checkbox]");
    assertThat(texts(".cells .name")).containsExactly("price", "note", "city");
  }

  @Test
  void againstASnapshotRowsShowWhatIsKnown(@TempDir Path folder) throws IOException {
    Path page = folder.resolve("r.html");
    Path old = RowsRun.write(folder.resolve("old.csv"), "k,v / 1,a / 2,b");
    Path now = RowsRun.write(folder.resolve("new.csv"), "k,v / 1,x / 3,c");
    Path before = folder.resolve("old.snap");
    Path after = folder.resolve("new.snap");
    Snapshot.of(RowSource.of(old)).key("k").write(before);
    Snapshot.of(RowSource.of(now)).key("k").write(after);
    Map.of(
            List.of(before, now), "1 x 2 3 c",
            List.of(old, after), "1 a 2 b 3",
            List.of(before, after), "1 2 3")
        .forEach((sides, cells) -> {
          RowsRun.of(sides.get(0), sides.get(1), "--report", page.toString());
          open(page);
          assertThat(texts(".found td")).containsExactly(cells.split(" "));
        });
  }

  @Test
  void valuesStayText() throws IOException {
    open(make.activeValues("r.html"));
    assertThat(texts(".cells .new")).isEqualTo(ACTIVE_VALUES);
    assertThat(texts(".columns .link")).containsExactly(ACTIVE_VALUES.get(2));
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    assertThat(browser.getTitle()).startsWith("Different");

    open(make.text("t.html", "", String.join("\n", ACTIVE_VALUES) + "\n\u202E\u001B\uDCFF\n"));
    assertThat(texts(".text.new")).containsAll(ACTIVE_VALUES).endsWith("\\u{202E}\\x1B\\xFF");
  }

  @Test
  void thePolicyAdmitsNoOtherStyle() throws IOException {
    open(orders());
    browser.executeScript(
        "document.head.append(Object.assign(document.createElement('style'), {textContent: 'h1 {display: none}'}))");
    assertThat(texts("h1")).hasSize(1);
    assertThat(browser.manage().logs().get("browser").getAll().toString())
        .contains("Content Security Policy");
  }

  @Test
  void aNarrowDarkScreenNeedsNoScrollingSideways() throws IOException {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 700, "deviceScaleFactor", 1, "mobile", false));
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    try {
      for (Path page : List.of(orders(), make.text("t.html", "x".repeat(200), "y".repeat(200)))) {
        open(page);
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
            .isLessThanOrEqualTo(360);
        assertThat(browser.findElement(By.tagName("body")).getCssValue("background-color"))
            .contains("15, 19, 25");
      }
      assertThat(texts("[aria-pressed=true]")).containsExactly("Unified");
    } finally {
      browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
      browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of()));
    }
  }

  @Test
  void textFoldsOpensAndFollowsMoves() throws IOException {
    String left = lines(100, i -> "this is the line number " + i);
    String moved = "this is the line number 10\nthis is the line number 11\n";
    open(make.text(
        "t.html", left, left.replace(moved, "").replace("number 50", "called 50") + moved));
    assertThat(texts(".mark")).containsExactly("number", "called");
    assertThat(texts(".move")).containsExactly("moved to line 99", "moved from line 11");
    assertThat(texts(".fold"))
        .containsExactly("↕ 7 unchanged lines", "↕ 32 unchanged lines", "↕ 43 unchanged lines");
    click(".fold");
    assertThat(texts(".text")).startsWith("this is the line number 0");
    click(".move");
    assertThat(texts(".current .move")).containsExactly("moved from line 11");

    click(".unfold-all");
    assertThat(texts(".line")).hasSize(102);
    click("[data-layout=unified]");
    assertThat(texts(".line")).hasSize(103);
  }

  @Test
  void keysStepThroughTheChangesOfEveryFile() throws IOException {
    make.write("a/1", lines(9000, i -> "line " + i));
    make.write("b/1", lines(9000, i -> "line " + i + (i % 3 == 0 ? " edited" : "")));
    make.write("a/2", "gone");
    make.write("a/3", "old words here\n");
    make.write("b/3", "new words here\n");
    open(make.run("text", make.folder().resolve("a"), make.folder().resolve("b"), "t.html"));
    type("nnnp");
    assertThat(texts(".texts output")).containsExactly("Change 2 of 3,000");
    assertThat(texts(".current .new.text")).containsExactly("line 3 edited");

    click(".files button:last-child");
    type("p");
    assertThat(texts(".current .new.text")).containsExactly("line 8997 edited");
    assertThat(
            browser.executeScript(
                "const top = document.querySelector('.current').getBoundingClientRect().top; return top > 0 && top < innerHeight"))
        .isEqualTo(true);
    type("n");
    assertThat(texts(".current .new.text")).containsExactly("new words here");
  }

  @Test
  void theIndexLeadsToEachComparison() throws IOException {
    for (String table : List.of("a/same", "b/same", "a/other", "a/lone")) {
      make.write(table + ".csv", "k,v\n1,x\n");
    }
    make.write("b/other.csv", "k,v\n1,y\n");
    Path folder = make.folder();
    open(make.run("rows", folder + "/a#*.csv", folder + "/b#*.csv", "r.html", "--key", "k"));
    assertThat(texts("h1")).containsExactly("3 comparisons");
    click("#index [type=checkbox]");
    assertThat(texts(".index .pill")).containsExactlyInAnyOrder("≠ Missing", "≠ Different");
    browser.findElement(By.partialLinkText("other")).click();
    assertThat(texts(".cells .new")).containsExactly("y");
    browser.navigate().back();
    assertThat(texts("h1")).containsExactly("3 comparisons");
  }
}
