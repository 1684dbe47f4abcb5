package dev.bigdiff.dist;

import java.nio.file.Path;

/** What the checkout's own commands build. */
final class Builds {
  static final Once<Path> ARCHIVE = new Once<>(() -> {
    String printed = Shell.inNewFolder("package").output("\"$CHECKOUT/bin/package\"");
    return Path.of(
        printed.substring(printed.lastIndexOf(Shell.CHECKOUT + "/target")).strip());
  });

  /** The archive's top folder, read-only, under a name with a space. */
  static final Once<Path> UNPACKED = new Once<>(() -> {
    Shell shell = Shell.inNewFolder("read only ");
    shell.output("tar -xpzf \"$1\" --strip-components=1; chmod -R a-w .", ARCHIVE.get());
    return shell.folder();
  });

  /** The log of installing the libraries into the scratch repository. */
  static final Once<String> LIBRARIES = new Once<>(
      () -> Shell.inNewFolder("libraries").output("\"$CHECKOUT/bin/install-libraries\""));

  private Builds() {}
}
