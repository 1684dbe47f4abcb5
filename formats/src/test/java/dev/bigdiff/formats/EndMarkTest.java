package dev.bigdiff.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.core.Counts;
import dev.bigdiff.core.RowDiff;
import dev.bigdiff.core.RowSource;
import dev.bigdiff.core.apply.Apply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Ctrl-Z with which old Windows tools end a file. */
class EndMarkTest {
  private static final String MARK = "\032";

  @TempDir
  Path folder;

  private RowDiff diff(String left, String right) throws IOException {
    return RowDiff.of(
            RowSource.of(Files.writeString(folder.resolve("left.csv"), left)),
            RowSource.of(Files.writeString(folder.resolve("right.csv"), right)))
        .key("id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,v\n1,a\n", "id;v\r\n1;a\r\n", "id\n1\n", "id,v,\n1,a,\n"})
  void itIsNoRow(String clean) throws IOException {
    assertThat(diff(clean + MARK, clean).run().counts()).isEqualTo(new Counts(1, 1, 0, 0, 0, 1));
  }

  @Test
  void anywhereElseItIsText() throws IOException {
    assertThat(diff("id,v\n1,a" + MARK, "id,v\n1,a").run().counts().changed()).isEqualTo(1);
    assertThat(diff("id\n" + MARK + "\n1\n", "id\n1\n").run().counts().removed())
        .isEqualTo(1);
  }

  @Test
  void applyKeepsItLast() throws IOException {
    Path changes = folder.resolve("changes");
    Path target = folder.resolve("left.csv");
    diff("id,v\r\n1,a\r\n2,b\r\n" + MARK, "id,v\n1,a\n3,c\n")
        .sendTo(Outputs.folder(changes))
        .run();

    Apply.of(RowSource.of(target), ChangeFolder.read(changes)).run();

    assertThat(target).hasBinaryContent(("id,v\r\n1,a\r\n3,c\r\n" + MARK).getBytes(UTF_8));
  }
}
