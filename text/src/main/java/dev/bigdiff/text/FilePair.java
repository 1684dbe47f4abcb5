package dev.bigdiff.text;

import java.nio.file.Path;

/**
 * What two folders have under one name.
 *
 * @param name the path within both folders, with {@code /} between its parts
 */
public record FilePair(String name, Path left, Kind leftKind, Path right, Kind rightKind) {
  /** What a path is, once links are followed. */
  public enum Kind {
    ABSENT,
    FILE,
    FOLDER,
    /** A device, a pipe, a socket, or a link to nothing or to a folder that it is in. */
    OTHER
  }
}
