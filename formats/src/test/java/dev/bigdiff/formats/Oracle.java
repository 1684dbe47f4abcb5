package dev.bigdiff.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bigdiff.core.Duplicates;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The rules of comparison, in memory and as plainly as they can be written. */
final class Oracle {
  final List<String> changes = new ArrayList<>();
  final long[] repeatedKeys = new long[2];
  long unchanged;

  private record Numbered(int number, List<String> cells) {}

  private final List<Integer> key;
  private final Duplicates duplicates;

  /** Without a key, pass every column. The version of {@code latest} is the last column. */
  Oracle(
      List<List<String>> left, List<List<String>> right, List<Integer> key, Duplicates duplicates) {
    this.key = key;
    this.duplicates = duplicates;
    Map<List<String>, List<Numbered>> lefts = group(left, 0);
    Map<List<String>, List<Numbered>> rights = group(right, 1);
    Set<List<String>> keys = new HashSet<>(lefts.keySet());
    keys.addAll(rights.keySet());
    Map<Integer, String> inLeftOrder = new TreeMap<>();
    Map<Integer, String> inRightOrder = new TreeMap<>();
    for (List<String> each : keys) {
      List<Numbered> before = new ArrayList<>(lefts.getOrDefault(each, List.of()));
      List<Numbered> after = new ArrayList<>(rights.getOrDefault(each, List.of()));
      for (Numbered row : List.copyOf(before)) {
        Optional<Numbered> twin =
            after.stream().filter(other -> other.cells().equals(row.cells())).findFirst();
        if (twin.isPresent()) {
          before.remove(row);
          after.remove(twin.get());
          unchanged++;
        }
      }
      before.sort(Oracle::byValue);
      after.sort(Oracle::byValue);
      for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
        if (i >= before.size()) {
          inRightOrder.put(after.get(i).number(), "+" + after.get(i).cells());
        } else {
          inLeftOrder.put(
              before.get(i).number(),
              "-" + before.get(i).cells()
                  + (i < after.size() ? "+" + after.get(i).cells() : ""));
        }
      }
    }
    changes.addAll(inRightOrder.values());
    changes.addAll(inLeftOrder.values());
  }

  private static int byValue(Numbered a, Numbered b) {
    return Arrays.compare(
        a.cells().toArray(new String[0]),
        b.cells().toArray(new String[0]),
        (x, y) -> Arrays.compareUnsigned(x.getBytes(UTF_8), y.getBytes(UTF_8)));
  }

  private Map<List<String>, List<Numbered>> group(List<List<String>> rows, int side) {
    Map<List<String>, List<Numbered>> groups = new HashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      groups
          .computeIfAbsent(key.stream().map(rows.get(i)::get).toList(), unused -> new ArrayList<>())
          .add(new Numbered(i, rows.get(i)));
    }
    repeatedKeys[side] =
        groups.values().stream().filter(group -> group.size() > 1).count();
    Comparator<Numbered> byNumber = Comparator.comparing(Numbered::number);
    Comparator<Numbered> byVersion =
        Comparator.comparing(row -> new BigDecimal(row.cells().get(row.cells().size() - 1)));
    groups.replaceAll((unused, group) -> switch (duplicates.rule()) {
      case ALL, ERROR -> group;
      case FIRST -> List.of(Collections.min(group, byNumber));
      case LAST -> List.of(Collections.max(group, byNumber));
      case LATEST -> List.of(Collections.max(group, byVersion.thenComparing(byNumber)));
    });
    return groups;
  }
}
