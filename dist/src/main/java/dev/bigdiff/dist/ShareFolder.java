package dev.bigdiff.dist;

import dev.bigdiff.cli.Main;
import dev.bigdiff.command.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the archive's {@code share} folder, laid out as man and the shells look for it. */
public final class ShareFolder {
  private ShareFolder() {}

  /** Takes the folder and the version. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    List<Usage> commands = Main.usages();
    write(share.resolve("man/man1"), "bigdiff.1", ManPage.overview(commands, args[1]));
    for (Usage command : commands) {
      write(
          share.resolve("man/man1"),
          "bigdiff-" + command.name() + ".1",
          ManPage.of(command, args[1]));
    }
    write(share.resolve("bash-completion/completions"), "bigdiff", BashCompletion.of(commands));
    write(share.resolve("zsh/site-functions"), "_bigdiff", ZshCompletion.of(commands));
    write(share.resolve("fish/vendor_completions.d"), "bigdiff.fish", FishCompletion.of(commands));
  }

  private static void write(Path folder, String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(folder).resolve(name), text);
  }
}
