package dev.bigdiff.spark.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Summary;
import dev.bigdiff.formats.Outputs;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Writes the changes as four folders and a summary. */
public final class ChangeFolder {
  private ChangeFolder() {}

  public static void write(Changes changes, Summary summary, FileFormat format, Draft draft) {
    Path folder = draft.path();
    List<Changes.Part> parts = List.of(Changes.Part.values());
    // Each job is mostly waiting, if there are few changes.
    Workers.run(parts.size(), number -> {
      Changes.Part part = parts.get(number);
      changes.rows(part, summary.counts()).write(new Path(folder, part.folder), format);
    });
    draft.write(
        new Path(folder, "summary.json"), out -> out.write(Outputs.json(summary).getBytes(UTF_8)));
    draft.commit();
  }
}
