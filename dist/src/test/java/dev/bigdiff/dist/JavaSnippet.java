package dev.bigdiff.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Makes a program of the statements in a block of Java. */
final class JavaSnippet {
  static final String CLASS_PATH = System.getProperty("java.class.path");

  /** Runs a class, from the folder $1 or from CLASS_PATH, which is in $CLASSES. */
  static final String COMMAND =
      "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx2g"
          + " --enable-native-access=ALL-UNNAMED -Duser.home=\"$HOME\" -cp \"${1:-.}:$CLASSES\"";

  /** Where a type's name is looked for. Text and rows both have a Row, so text's snippets look there first. */
  private static final List<String> PACKAGES = List.of(
      "dev.bigdiff.core",
      "dev.bigdiff.core.sets",
      "dev.bigdiff.core.apply",
      "dev.bigdiff.base",
      "dev.bigdiff.formats",
      "dev.bigdiff.sql",
      "dev.bigdiff.report",
      "dev.bigdiff.job",
      "dev.bigdiff.text",
      "java.util",
      "java.nio.file",
      "java.time");

  private JavaSnippet() {}

  /** Returns a folder with the class {@code Snippet}. */
  static Path compile(String statements, String place) throws IOException {
    Path folder = Scratch.folder("snippet");
    Path source = Files.writeString(
        folder.resolve("Snippet.java"),
        imports(statements)
            + "class Snippet { public static void main(String[] args) throws Exception {\n"
            + statements + "}}");
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            errors,
            errors,
            "-proc:none",
            "-encoding",
            "UTF-8",
            "--release",
            "17",
            "-cp",
            CLASS_PATH,
            source.toString());
    assertThat(status)
        .withFailMessage(
            "%s: this snippet does not compile. It must be whole statements, with types of the packages"
                + " that JavaSnippet lists.%n%s",
            place, errors.toString(Charset.defaultCharset()))
        .isZero();
    return folder;
  }

  /** The comments that follow a {@code println}. */
  static List<String> promisedLines(String statements) {
    return Pattern.compile("println\\(.*; // (.*)")
        .matcher(statements)
        .results()
        .map(line -> line.group(1))
        .toList();
  }

  private static String imports(String statements) {
    List<String> packages = new ArrayList<>(PACKAGES);
    if (!statements.contains("RowDiff")) {
      packages.add(0, "dev.bigdiff.text");
    }
    Set<String> imports = new TreeSet<>();
    for (MatchResult name :
        Pattern.compile("\\b[A-Z]\\w+").matcher(statements).results().toList()) {
      packages.stream()
          .map(known -> known + "." + name.group())
          .filter(type -> ClassLoader.getSystemResource(type.replace('.', '/') + ".class") != null)
          .findFirst()
          .ifPresent(type -> imports.add("import " + type + "; "));
    }
    return String.join("", imports);
  }
}
