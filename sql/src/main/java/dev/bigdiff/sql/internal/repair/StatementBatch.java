package dev.bigdiff.sql.internal.repair;

import dev.bigdiff.core.spi.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One thread's statements, until its turn comes. Deletes are to run first and inserts last, except where
 * rows that refer to one another need another order. Each method takes a {@code label}, which makes the
 * text to keep of a statement.
 */
public final class StatementBatch {
  private final Statements statements;

  /** Set if the table refers to itself. All statements then pass through the {@link UpdateOrder}. */
  private final @Nullable RowLinks links;

  private final List<Update> deletes = new ArrayList<>();
  private final List<Update> updates = new ArrayList<>();
  private final List<Update> inserts = new ArrayList<>();
  private long bytes;

  public StatementBatch(Target target, Statements statements) {
    this.statements = statements;
    links = target.selfReferences().isEmpty() ? null : new RowLinks(target);
  }

  public void delete(Fields row, UnaryOperator<String> label) {
    String sql = label.apply(statements.delete(row));
    keep(
        deletes,
        links == null
            ? Update.free(sql)
            : links.place(sql, List.of(), row::text, position -> null));
  }

  public void update(Fields row, Fields wanted, boolean[] differs, UnaryOperator<String> label) {
    Update update = statements.update(row, wanted, differs);
    String sql = label.apply(update.sql());
    List<String> steps = update.inTwoSteps().stream().map(label).toList();
    keep(
        updates,
        links == null
            ? new Update(sql, update.frees(), update.takes(), steps)
            : links.place(sql, steps, row::text, statements.updated(row, wanted, differs)));
  }

  public void insert(Fields wanted, UnaryOperator<String> label) {
    String sql = label.apply(statements.insert(wanted));
    keep(
        inserts,
        links == null
            ? Update.free(sql)
            : links.place(sql, List.of(), position -> null, statements.inserted(wanted)));
  }

  private void keep(List<Update> kind, Update statement) {
    kind.add(statement);
    bytes += 2L * statement.sql().length() * (1 + statement.inTwoSteps().size());
  }

  public long bytes() {
    return bytes;
  }

  /** Passes the statements on: those to run before all that {@code order} has, its own, and those after. */
  public void flush(Consumer<String> first, UpdateOrder order, Consumer<String> last) {
    deletes.forEach(links == null ? delete -> first.accept(delete.sql()) : order::addEarly);
    updates.forEach(order::add);
    inserts.forEach(links == null ? insert -> last.accept(insert.sql()) : order::addLate);
    clear();
  }

  public void clear() {
    deletes.clear();
    updates.clear();
    inserts.clear();
    bytes = 0;
  }
}
