package dev.bigdiff.formats.internal.json;

import dev.bigdiff.core.Column;
import dev.bigdiff.core.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The members that a source's objects have, in the order first seen, and the kinds of value in each.
 * One thread learns them; once they are {@link #settle settled}, any may read them.
 */
final class Members {
  static final int MOST = 10_000;
  static final int UNKNOWN = -1;

  // Kinds of value, as bits. Null is none of them.
  static final int STRING = 1;
  static final int NUMBER = 2;
  static final int BOOLEAN = 4;
  static final int NESTED = 8;

  private static final int ANY = STRING | NUMBER | BOOLEAN | NESTED;

  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> columns = new HashMap<>();
  private int[] kinds = {};
  private boolean settled;
  private long nameLength;

  int count() {
    return names.size();
  }

  /** The length of all names together. */
  long nameLength() {
    return nameLength;
  }

  String name(int column) {
    return names.get(column);
  }

  int find(String name) {
    return columns.getOrDefault(name, UNKNOWN);
  }

  /** The member's column, which is added unless the members are settled. */
  int findOrAdd(String name) {
    if (!settled && !columns.containsKey(name)) {
      add(name);
    }
    return find(name);
  }

  private void add(String name) {
    columns.put(name, names.size());
    names.add(name);
    nameLength += name.length();
    kinds = kinds.length < names.size() ? Arrays.copyOf(kinds, 2 * names.size()) : kinds;
  }

  /** Whether a column takes a kind of value, as every column does until the members are settled. */
  boolean admit(int column, int kind) {
    if (!settled) {
      kinds[column] |= kind;
    }
    return (admitted(column) & kind) == kind;
  }

  /** The kinds that a column takes without changing its type. */
  int admitted(int column) {
    int seen = kinds[column];
    if (seen == 0) {
      return settled ? STRING : 0;
    }
    return settled && type(column) == ColumnType.JSON ? ANY : seen;
  }

  void settle() {
    settled = true;
  }

  /** A member that is always null is as good as missing, so the other side may leave it out. */
  void addNullMembersOf(Members other) {
    for (int column = 0; column < other.count(); column++) {
      String name = other.name(column);
      if (other.kinds[column] == 0 && names.stream().noneMatch(name::equalsIgnoreCase)) {
        add(name);
      }
    }
  }

  /** Gives a member that has shown no value, or is missing, the type that it has elsewhere. */
  void expect(Column other) {
    if (names.stream()
        .noneMatch(name -> name.strip().equalsIgnoreCase(other.name().strip()))) {
      add(other.name());
    }
    int column = find(other.name());
    if (column != UNKNOWN && kinds[column] == 0) {
      kinds[column] = switch (other.type()) {
        case NUMBER -> NUMBER;
        case BOOLEAN -> BOOLEAN;
        case JSON -> ANY;
        default -> STRING;
      };
    }
  }

  ColumnType type(int column) {
    return switch (kinds[column]) {
      case 0, STRING -> ColumnType.TEXT;
      case NUMBER -> ColumnType.NUMBER;
      case BOOLEAN -> ColumnType.BOOLEAN;
      default -> ColumnType.JSON;
    };
  }

  List<Column> columns() {
    List<Column> all = new ArrayList<>();
    for (int column = 0; column < count(); column++) {
      all.add(new Column(name(column), type(column)));
    }
    return all;
  }
}
