package dev.bigdiff.dist;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A temporary folder that the tests share, and that goes with the JVM. Other users can enter it. */
final class Scratch {
  static final Path ROOT;
  static final Path USERS_REPOSITORY = Path.of(
      System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));

  /** Links to all that the user's Maven repository has, but for bigdiff. */
  static final Path REPOSITORY;

  private static final List<Process> SERVERS = new CopyOnWriteArrayList<>();

  static {
    try {
      ROOT = open(Files.createTempDirectory("bigdiff-dist").toRealPath());
      Runtime.getRuntime().addShutdownHook(new Thread(Scratch::remove));
      REPOSITORY = ROOT.resolve("repository");
      link(USERS_REPOSITORY, REPOSITORY, "dev");
      link(USERS_REPOSITORY.resolve("dev"), REPOSITORY.resolve("dev"), "bigdiff");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Scratch() {}

  static Path folder(String name) {
    try {
      return open(Files.createTempDirectory(ROOT, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes a process that ends when its standard input closes. */
  static void stopAtExit(Process server) {
    SERVERS.add(server);
  }

  private static Path open(Path folder) throws IOException {
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private static void link(Path from, Path to, String except) throws IOException {
    Files.createDirectories(to);
    if (Files.isDirectory(from)) {
      try (DirectoryStream<Path> entries =
          Files.newDirectoryStream(from, entry -> !entry.endsWith(except))) {
        for (Path entry : entries) {
          Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
        }
      }
    }
  }

  private static void remove() {
    try {
      for (Process server : SERVERS) {
        server.getOutputStream().close();
      }
      for (Process server : SERVERS) {
        server.waitFor();
      }
      new ProcessBuilder("chmod", "-R", "u+w", ROOT.toString()).start().waitFor();
      new ProcessBuilder("rm", "-rf", ROOT.toString()).start().waitFor();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
