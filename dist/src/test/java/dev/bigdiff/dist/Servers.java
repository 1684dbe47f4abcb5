package dev.bigdiff.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A throwaway PostgreSQL and MariaDB on loopback, which stand in for every server that the docs name. */
record Servers(int postgresql, int mariadb, String password) {
  static final Once<Servers> RUNNING = new Once<>(Servers::start);

  /** A scheme, any user and password, and the host. */
  private static final Pattern LOCATION =
      Pattern.compile("([\\w+]+)://(?:[^:@/\\s]*(:[^@\\s]*)?@)?[^/\\s'\"]*");

  private static final Pattern PASSWORD_VARIABLE = Pattern.compile("\\b[A-Z_]+_PASSWORD\\b");

  static boolean areNamedIn(String snippet) {
    return snippet.contains("://")
        || Pattern.compile("(?m)^(psql|mysql|mariadb) ").matcher(snippet).find();
  }

  /** The snippet, with these servers in place of its own. No other host is ever left in. */
  String redirect(String snippet) {
    return LOCATION.matcher(snippet).replaceAll(location -> {
      assertThat(location.group(1))
          .as(
              "the tests have no server for %s; name PostgreSQL, MySQL, MariaDB or a file",
              location.group())
          .matches("postgres(ql)?|mysql|mariadb");
      return Matcher.quoteReplacement(location.group(1) + "://bigdiff"
          + (location.group(2) == null ? "" : location.group(2)) + "@127.0.0.1:"
          + (location.group(1).startsWith("postgres") ? postgresql : mariadb));
    });
  }

  /** A shell whose clients reach these servers, and that has the passwords which a snippet names. */
  Shell admit(Shell shell, String snippet) throws IOException {
    Files.writeString(
        shell.folder().resolve(".my.cnf"),
        "[client]\nprotocol=tcp\nhost=127.0.0.1\nport=" + mariadb + "\nuser=bigdiff\npassword="
            + password + "\n");
    Shell admitted = shell
        .with("PGHOST", "127.0.0.1")
        .with("PGPORT", postgresql)
        .with("PGUSER", "bigdiff")
        .with("PGPASSWORD", password);
    for (Matcher name = PASSWORD_VARIABLE.matcher(snippet); name.find(); ) {
      admitted = admitted.with(name.group(), password);
    }
    return admitted;
  }

  private static Servers start() throws IOException {
    String password = UUID.randomUUID().toString();
    Servers servers =
        new Servers(start("postgresql", password), start("mariadb", password), password);
    servers
        .admit(Shell.inNewFolder("tables"), "")
        .output("""
        for database in shop dw; do
          psql -qd bigdiff -c "CREATE DATABASE $database"
          psql -qd $database -v ON_ERROR_STOP=1 -f "$1" \\
            -c 'CREATE SCHEMA sales' -c 'CREATE TABLE sales.orders AS TABLE orders'
          mariadb -e "CREATE DATABASE $database CHARACTER SET utf8mb4"
          mariadb --default-character-set=utf8mb4 $database <"$1"
        done
        """, Shell.CHECKOUT.resolve("dist/src/test/samples.sql"));
    return servers;
  }

  private static int start(String engine, String password) throws IOException {
    Path script = Shell.CHECKOUT.resolve("bin/database-server");
    Shell shell = Shell.inNewFolder(engine);
    Shell.require(engine, shell.run("\"$1\" $2", script, engine).status() == 0);
    Files.writeString(shell.folder().resolve("password"), password);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process server = new ProcessBuilder(
            script.toString(), engine, shell.folder().toString(), String.valueOf(port))
        .redirectErrorStream(true)
        .start();
    Scratch.stopAtExit(server);
    if (!"ready".equals(server.inputReader().readLine())) {
      throw new IOException(Files.readString(shell.folder().resolve("log")));
    }
    return port;
  }
}
