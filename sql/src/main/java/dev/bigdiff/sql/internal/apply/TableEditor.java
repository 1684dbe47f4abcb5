package dev.bigdiff.sql.internal.apply;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.Side;
import dev.bigdiff.core.apply.Conflict;
import dev.bigdiff.core.spi.Editable;
import dev.bigdiff.core.spi.Fields;
import dev.bigdiff.core.spi.RowBatch;
import dev.bigdiff.sql.internal.engine.Engine;
import dev.bigdiff.sql.internal.repair.RowLinks;
import dev.bigdiff.sql.internal.repair.Statements;
import dev.bigdiff.sql.internal.repair.Target;
import dev.bigdiff.sql.internal.repair.Update;
import dev.bigdiff.sql.internal.repair.UpdateOrder;
import dev.bigdiff.sql.internal.session.Session;
import dev.bigdiff.sql.internal.table.DatabaseTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds the statements back until every change has been checked, and then runs them in batches in one
 * transaction: deletes, updates, inserts, except where rows that refer to one another need another order. Each repeats the values that were read, so a row that
 * someone has changed since is a conflict.
 */
public final class TableEditor implements Editable.Editor {
  /** Lies between a row's name and its statement, which cannot hold one. */
  private static final char SEPARATOR = '\0';

  private final Session reading;
  private final Target target;
  private final Editable.Terms terms;
  private final StatementQueue deletes;
  private final StatementQueue updates;
  private final StatementQueue inserts;
  private final UpdateOrder order;

  /** Set if the table refers to itself. All statements then pass through {@link #order}. */
  private final @Nullable RowLinks links;

  public TableEditor(DatabaseTable table, Editable.Terms terms) {
    if (terms.output() != null) {
      throw new BigDiffException("-o applies to files, and " + table.name()
          + " is a table, which changes in place; leave it out");
    }
    this.terms = terms;
    reading = table.source().session();
    target = Target.of("apply", table);
    deletes = new StatementQueue(terms.limits().temp());
    updates = new StatementQueue(terms.limits().temp());
    inserts = new StatementQueue(terms.limits().temp());
    order = new UpdateOrder(terms.limits(), updates::add);
    links = target.selfReferences().isEmpty() ? null : new RowLinks(target);
  }

  @Override
  public String destination() {
    return target.name();
  }

  @Override
  public Editable.Edits newEdits() {
    return new Rendered();
  }

  @Override
  public void commit(Consumer<Conflict> conflicts) {
    order.finish();
    try (Session session =
        reading.replaceWith(new Writing(Engine.of(reading.location(), null), target))) {
      Predicate<List<String>> runner = batch -> run(session, batch, conflicts);
      if (deletes.drainTo(runner) && updates.drainTo(runner) && inserts.drainTo(runner)) {
        session.commit();
      }
    }
  }

  /** Returns whether each statement affected exactly one row. */
  private static boolean run(Session session, List<String> batch, Consumer<Conflict> conflicts) {
    Workers.checkRunning();
    int[] affected = session.change(batch.stream()
        .map(text -> text.substring(text.lastIndexOf(SEPARATOR) + 1))
        .toList());
    boolean clean = true;
    for (int i = 0; i < affected.length; i++) {
      if (affected[i] != 1) {
        clean = false;
        conflicts.accept(new Conflict(
            Conflict.Kind.DIFFERENT,
            batch.get(i).substring(0, batch.get(i).lastIndexOf(SEPARATOR)),
            "changed after it was checked, by another session, a trigger or a cascade"));
      }
    }
    return clean;
  }

  @Override
  public void close() {
    try (order;
        deletes;
        updates) {
      inserts.close();
    }
  }

  private final class Rendered implements Editable.Edits {
    private final Statements statements =
        new Statements(target, terms.plan(), Side.LEFT, terms.keysRepeat());
    private final List<String> removed = new ArrayList<>();
    private final List<Update> linkedDeletes = new ArrayList<>();
    private final List<Update> changed = new ArrayList<>();
    private final List<String> added = new ArrayList<>();
    private long bytes;

    @Override
    public void remove(RowBatch batch, int row) {
      Fields fields = batch.row(row);
      String sql = named(fields, Side.LEFT, statements.delete(fields));
      if (links == null) {
        removed.add(sql);
      } else {
        linkedDeletes.add(links.place(sql, List.of(), fields::text, position -> null));
      }
    }

    @Override
    public void change(RowBatch batch, int row, Fields wanted, boolean[] differs) {
      Fields fields = batch.row(row);
      Update update = statements.update(fields, wanted, differs);
      String sql = named(fields, Side.LEFT, update.sql());
      List<String> steps = update.inTwoSteps().stream()
          .map(step -> named(fields, Side.LEFT, step))
          .toList();
      changed.add(
          links == null
              ? new Update(sql, update.frees(), update.takes(), steps)
              : links.place(sql, steps, fields::text, statements.updated(fields, wanted, differs)));
    }

    @Override
    public void add(Fields wanted) {
      String sql = named(wanted, Side.RIGHT, statements.insert(wanted));
      if (links == null) {
        added.add(sql);
      } else {
        changed.add(links.place(sql, List.of(), position -> null, statements.inserted(wanted)));
      }
    }

    private String named(Fields row, Side side, String sql) {
      String text = Editable.describe(row, terms.plan().identity(), side) + SEPARATOR + sql;
      bytes += 2L * text.length();
      return text;
    }

    @Override
    public long bytes() {
      return bytes;
    }

    @Override
    public void flush() {
      if (!terms.dryRun()) {
        removed.forEach(deletes::add);
        linkedDeletes.forEach(order::addEarly);
        changed.forEach(order::add);
        added.forEach(inserts::add);
      }
      removed.clear();
      linkedDeletes.clear();
      changed.clear();
      added.clear();
      bytes = 0;
    }
  }
}
