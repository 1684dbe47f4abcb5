package dev.bigdiff.sql;

/** A table that refers to itself, before and after changes that work only in some orders. */
final class Staff {
  private static final String COLUMNS = "k int PRIMARY KEY, boss int, u int UNIQUE";

  private Staff() {}

  static String before(Server server, String onDelete) {
    String table = server.table(COLUMNS);
    String name = Server.nameIn(table);
    String key = "FOREIGN KEY (boss) REFERENCES " + name + " (k)" + onDelete;
    server.execute(
        "DROP TABLE " + name,
        "CREATE TABLE " + name + " (" + COLUMNS + ", " + key + ")",
        "INSERT INTO " + name
            + " VALUES (1, NULL, 1), (2, 1, 2), (3, 2, 3), (4, 3, 4), (5, 2, 5), (6, NULL, 6)");
    return table;
  }

  /** 2 goes with its line, 5 moves under a new row, and that comes before its own new boss. */
  static String after(Server server) {
    return server.table(
        COLUMNS, "1, NULL, 1", "5, 7, 4", "7, 8, 3", "8, 9, 5", "9, 1, 9", "10, 10, 6");
  }
}
