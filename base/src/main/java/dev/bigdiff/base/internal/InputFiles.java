package dev.bigdiff.base.internal;

import static java.util.Objects.requireNonNull;

import dev.bigdiff.base.BigDiffException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The files that a location names. */
public final class InputFiles {
  private static final String GLOB_CHARACTERS = "*?[{";

  private InputFiles() {}

  /** A file or pipe itself; or those under a folder or matching a glob, in the order of their names. */
  public static List<Path> expand(String location) {
    int wildcard = firstWildcard(location);
    try {
      Path path = Path.of(location);
      if (location.isEmpty()) {
        throw new NoSuchFileException(location);
      }
      if (Files.isDirectory(path)) {
        return require(filesUnder(path), location + " holds no files to read");
      }
      if (Files.exists(path)) {
        return List.of(path);
      }
      List<Path> matches = wildcard < 0 ? List.of() : matching(location, wildcard);
      if (matches.isEmpty()) {
        NonPaths.refuse(location);
      }
      return wildcard < 0 ? List.of(path) : require(matches, "no file matches " + location);
    } catch (IOException e) {
      NonPaths.refuse(location);
      throw BigDiffException.reading(location, e);
    } catch (UncheckedIOException e) {
      throw BigDiffException.reading(location, requireNonNull(e.getCause()));
    } catch (InvalidPathException | PatternSyntaxException e) {
      throw new BigDiffException(
          Excerpt.quote(location)
              + " is not a path or a glob here; check its brackets, and that the locale is UTF-8",
          e);
    }
  }

  private static List<Path> matching(String glob, int wildcard) throws IOException {
    int slash = glob.lastIndexOf('/', wildcard);
    Path base = Path.of(glob.substring(0, slash + 1));
    String pattern = glob.substring(slash + 1).replaceAll("/+$", "");
    // As in a shell, **/ also matches no folder at all.
    PathMatcher matcher =
        FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    boolean asksForHidden = isHidden(pattern.substring(pattern.lastIndexOf('/') + 1));
    Set<Path> files = new LinkedHashSet<>();
    for (Path path : walk(base, depth, asksForHidden)) {
      if (matcher.matches(base.relativize(path))) {
        files.addAll(Files.isDirectory(path) ? filesUnder(path) : List.of(path));
      }
    }
    return new ArrayList<>(files);
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    List<Path> files = walk(folder, Integer.MAX_VALUE, false);
    files.removeIf(Files::isDirectory);
    return files;
  }

  private static List<Path> walk(Path base, int depth, boolean withHidden) throws IOException {
    List<Path> paths = new ArrayList<>();
    try (Stream<Path> all = Files.walk(base, depth, FileVisitOption.FOLLOW_LINKS)) {
      all.skip(1)
          .filter(path -> withHidden || !hasHiddenName(base.relativize(path)))
          .forEach(paths::add);
    }
    return paths;
  }

  /** Whether a file under a folder is passed over. */
  public static boolean hasHiddenName(Path relative) {
    for (Path name : relative) {
      // A partition folder such as _day=1 holds data.
      if (isHidden(name.toString()) && !name.toString().matches("_.*=.*")) {
        return true;
      }
    }
    return false;
  }

  /** The markers and checksums of Hadoop and Spark, and what Windows and Office hide in a folder. */
  private static boolean isHidden(String name) {
    return name.startsWith(".")
        || name.startsWith("_")
        || name.endsWith("_$folder$")
        || name.startsWith("~$")
        || name.equalsIgnoreCase("Thumbs.db")
        || name.equalsIgnoreCase("desktop.ini");
  }

  /** Where a glob's first special character is, or -1. */
  public static int firstWildcard(String location) {
    for (int i = 0; i < location.length(); i++) {
      if (GLOB_CHARACTERS.indexOf(location.charAt(i)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  private static List<Path> require(List<Path> files, String otherwise) {
    if (files.isEmpty()) {
      throw new BigDiffException(otherwise + "; check the path");
    }
    sortByName(files, Path::toString);
    return files;
  }

  /** Puts part-2 before part-10. */
  public static <F> void sortByName(List<F> files, Function<F, String> names) {
    Pattern digits = Pattern.compile("\\d+");
    Map<F, String> order = new HashMap<>();
    for (F file : files) {
      String name = names.apply(file);
      String padded = digits
          .matcher(name)
          .replaceAll(run -> "0".repeat(Math.max(0, 20 - run.group().length())) + run.group());
      order.put(file, padded + "\0" + name);
    }
    files.sort(Comparator.comparing(order::get));
  }
}
