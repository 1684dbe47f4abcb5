package dev.bigdiff.bench.peers;

import dev.bigdiff.bench.harness.Check;
import dev.bigdiff.bench.harness.Contender;
import dev.bigdiff.bench.harness.Stage;
import java.io.File;
import java.nio.file.Files;
import java.util.List;

/** The least that a Java program can cost. */
public final class HelloWorld {
  private static final String GREETING = "Hello, world";

  private HelloWorld() {}

  public static Contender contender(Stage stage) {
    // Only the first entry, which holds this class: no jar is opened.
    String classes = System.getProperty("java.class.path").split(File.pathSeparator, 2)[0];
    return Contender.java(
        "hello-world",
        List.of("-cp", classes, Program.class.getName()),
        () -> Check.expect(
            "greeting", GREETING, Files.readString(stage.standardOutput()).strip()));
  }

  /** Apart from the harness, so that it loads none of it. */
  public static final class Program {
    private Program() {}

    public static void main(String[] arguments) {
      System.out.println(GREETING);
    }
  }
}
