package dev.bigdiff.core;

import java.io.Serializable;

/** A column, named as its source spells it. */
public record Column(String name, ColumnType type) implements Serializable {
  public static Column text(String name) {
    return new Column(name, ColumnType.TEXT);
  }
}
