package dev.bigdiff.core;

import dev.bigdiff.core.internal.plan.ColumnPairing;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The columns of a source.
 *
 * @param named false where the names are only positions, as in a file without a header
 * @param hasNulls whether the source tells NULL from empty text
 * @param ordered whether its rows come in an order, which those of a database do not
 * @param keysOnly whether it is a snapshot, whose rows are only their keys
 */
public record Schema(
    List<Column> columns, boolean named, boolean hasNulls, boolean ordered, boolean keysOnly)
    implements Serializable {
  public Schema {
    columns = List.copyOf(columns);
  }

  public Schema(List<Column> columns, boolean named, boolean hasNulls, boolean ordered) {
    this(columns, named, hasNulls, ordered, false);
  }

  public Schema(List<Column> columns, boolean named, boolean hasNulls) {
    this(columns, named, hasNulls, true);
  }

  /** Named columns that may hold NULL. */
  public static Schema of(Column... columns) {
    return new Schema(List.of(columns), true, true);
  }

  public int width() {
    return columns.size();
  }

  public ColumnType type(int column) {
    return columns.get(column).type();
  }

  /** The names without outer spaces, made distinct: a second {@code n} is {@code n#2}. */
  public List<String> labels() {
    Set<String> labels = new LinkedHashSet<>();
    Map<String, Integer> uses = new HashMap<>();
    for (Column column : columns) {
      String name =
          column.name().isBlank() ? "#" + (labels.size() + 1) : column.name().strip();
      int use = uses.getOrDefault(name, 0) + 1;
      while (!labels.add(use == 1 ? name : name + "#" + use)) {
        use++;
      }
      uses.put(name, use);
    }
    return List.copyOf(labels);
  }

  /** Where each column is among {@code names}, if they are the same but for order and case. */
  public Optional<int[]> positionsIn(List<String> names) {
    Schema other = new Schema(names.stream().map(Column::text).toList(), true, hasNulls);
    return ColumnPairing.permutation(this, other);
  }
}
