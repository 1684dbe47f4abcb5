package dev.bigdiff.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CloneTest {
  @Test
  void aFreshCloneRunsEveryCommandAndStaysClean() {
    Shell git = Shell.inNewFolder("git").with("GIT_CONFIG_NOSYSTEM", 1);
    git.require("git");
    // The origin has the files as they are now, committed or not. Many users' git turns LF into
    // CRLF.
    git.output("""
        git init -q --bare origin.git
        git --git-dir=origin.git --work-tree="$CHECKOUT" add -A
        git --git-dir=origin.git --work-tree="$CHECKOUT" -c user.name=test -c user.email= commit -qm test
        git clone -q -c core.autocrlf=true "file://$PWD/origin.git" 'my clone'
        ln -s 'my clone/bin/bigdiff' bigdiff
        """);
    Path clone = git.folder().resolve("my clone");

    EveryCommand.runs(
        Shell.inNewFolder("work"), "", git.folder().resolve("bigdiff"), clone.resolve("examples"));

    assertThat(git.output("git -C 'my clone' status --porcelain")).isEmpty();
  }
}
