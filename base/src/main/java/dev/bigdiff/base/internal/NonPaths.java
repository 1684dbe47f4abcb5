package dev.bigdiff.base.internal;

import dev.bigdiff.base.BigDiffException;
import java.io.File;
import java.util.Locale;

/** Locations that were not meant as paths, for which "no such file" would hide the mistake. */
public final class NonPaths {
  private NonPaths() {}

  /** Takes a location at which there is no file. */
  public static void refuse(String location) {
    String first = location.substring(0, location.indexOf('/') + 1);
    if (!new File(first).exists()) {
      if (first.matches("[A-Za-z][\\w+.-]+:/") && location.startsWith("/", first.length())) {
        // The rest of a URL may hold a token.
        throw new BigDiffException("a location that starts with " + first
            + "/ is not a file or folder; name a local path, or pipe the data in, as <(COMMAND) does"
            + (location.contains("#")
                ? "; rows reads tables at postgresql://, mysql://, mariadb://, sqlite: and, with --driver, jdbc:"
                : ""));
      }
      if (first.equals("~/")) {
        throw new BigDiffException("cannot read " + location
            + ": a ~ in quotes or in a job file is not your home folder; write ${HOME}");
      }
    }
    int mark = location.lastIndexOf('#');
    if (mark > 0 && new File(location.substring(0, mark)).isFile()) {
      throw new BigDiffException(whyNoParts(location.substring(0, mark)));
    }
  }

  /** For a file that is followed by "#" and a name or pattern. */
  private static String whyNoParts(String file) {
    return file.toLowerCase(Locale.ROOT).matches(".*\\.xls[xm]")
        ? "a # does not choose a sheet of " + file
            + "; name one with --sheet, --left-sheet or --right-sheet"
        : file + " is read as a file, which has no #tables; rows reads a table of SQLite as"
            + " sqlite:FILE#table, and one of another engine as jdbc:…#table";
  }
}
