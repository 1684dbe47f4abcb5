package dev.bigdiff.bench;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.bench.harness.Workload;
import dev.bigdiff.bench.rows.DatabaseWorkloads;
import dev.bigdiff.bench.rows.RowsWorkloads;
import dev.bigdiff.bench.sets.SetsWorkloads;
import dev.bigdiff.bench.text.TextWorkloads;
import java.util.List;
import java.util.stream.Collectors;

/** Every workload, by suite. A new suite is one more line here. */
final class Suites {
  private record Suite(String name, List<Workload> workloads) {}

  private static final List<Suite> ALL = List.of(
      new Suite("rows", RowsWorkloads.tuned()),
      new Suite("rows-untuned", RowsWorkloads.untuned()),
      new Suite("commands", RowsWorkloads.commands()),
      new Suite("parquet", RowsWorkloads.parquet()),
      new Suite("spark", RowsWorkloads.spark()),
      new Suite("json", RowsWorkloads.json()),
      new Suite("rules", RowsWorkloads.rules()),
      new Suite("sets", SetsWorkloads.tuned()),
      new Suite("sets-untuned", SetsWorkloads.untuned()),
      new Suite("text", TextWorkloads.tuned()),
      new Suite("text-untuned", TextWorkloads.untuned()),
      new Suite("text-huge", List.of(TextWorkloads.huge())),
      new Suite("databases", DatabaseWorkloads.timed()),
      new Suite("databases-untuned", DatabaseWorkloads.untuned()),
      new Suite("databases-proxied", DatabaseWorkloads.proxied()),
      new Suite("snapshots", RowsWorkloads.snapshots()),
      new Suite("snapshots-proxied", DatabaseWorkloads.snapshots()),
      new Suite("startup", List.of(RowsWorkloads.startup())));

  private Suites() {}

  /** The workloads of the suite with this name, or else the one workload with it. */
  static List<Workload> expand(String name) {
    return ALL.stream()
        .filter(suite -> suite.name().equals(name))
        .map(Suite::workloads)
        .findFirst()
        .orElseGet(() -> List.of(workload(name)));
  }

  static Workload workload(String name) {
    return ALL.stream()
        .flatMap(suite -> suite.workloads().stream())
        .filter(workload -> workload.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new BigDiffException(
            "no workload is named '" + name + "'; bin/bench --help lists them"));
  }

  static String describe() {
    return ALL.stream()
        .map(suite -> suite.workloads().stream()
            .map(Workload::name)
            .collect(Collectors.joining(", ", "  " + suite.name() + ": ", "")))
        .collect(Collectors.joining("\n"));
  }
}
