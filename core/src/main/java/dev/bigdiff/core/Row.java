package dev.bigdiff.core;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.core.spi.Fields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One row of a source, with all its columns. It may be kept. */
public final class Row {

  private final List<String> labels;
  private final Fields fields;

  /** Copies {@code fields}; {@code labels} are its schema's. */
  public Row(List<String> labels, Fields fields) {

    this.labels = labels;
    this.fields = fields.copy(labels.size());
  }

  /** The column names, as {@link Schema#labels} gives them. */
  public List<String> columns() {
    return labels;
  }

  /** The value at a position from 0, as {@link Fields#text} gives it. */
  public @Nullable String get(int column) {
    return fields.text(Objects.checkIndex(column, labels.size()));
  }

  /** The value of a column, whose name may be in any letter case. */
  public @Nullable String get(String column) {
    int exact = labels.indexOf(column);
    for (int i = Math.max(0, exact); i < labels.size(); i++) {
      if (labels.get(i).equalsIgnoreCase(column)) {
        return get(i);
      }
    }
    throw new BigDiffException("there is no column '" + column + "' among " + labels);
  }

  public List<@Nullable String> values() {
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 0; i < labels.size(); i++) {
      values.add(get(i));
    }
    return Collections.unmodifiableList(values);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < labels.size(); i++) {
      text.add(labels.get(i) + "=" + get(i));
    }
    return text.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row && labels.equals(row.labels) && values().equals(row.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }
}
