package dev.bigdiff.core.internal.rows;

import dev.bigdiff.core.ColumnComparator;
import dev.bigdiff.core.ColumnType;
import dev.bigdiff.core.Duplicates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the caller asked for, with columns still named as the caller wrote them. */
public final class Rules {
  public final List<String> key = new ArrayList<>();
  public final List<String> columns = new ArrayList<>();
  public final List<String> ignored = new ArrayList<>();
  public final List<Map.Entry<String, String>> mapped = new ArrayList<>();
  public final Map<String, ColumnType> types = new LinkedHashMap<>();
  public final Map<String, ColumnComparator> comparators = new LinkedHashMap<>();

  /** Null unless the caller chose a rule. */
  public @Nullable Duplicates duplicates;

  public boolean trim;
  public boolean ignoreCase;
}
