package dev.bigdiff.core;

import java.io.Serializable;

/**
 * How the values of a pair of columns are made canonical, on both sides alike.
 *
 * @param foldNull whether NULL counts as empty text, because a side cannot tell them apart
 */
public record ValueRule(ColumnType type, boolean trim, boolean ignoreCase, boolean foldNull)
    implements Serializable {
  /** Whether a value other than NULL is its own canonical form. */
  public boolean isVerbatim() {
    return type == ColumnType.TEXT && !trim && !ignoreCase;
  }
}
