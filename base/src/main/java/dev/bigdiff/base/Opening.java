package dev.bigdiff.base;

import dev.bigdiff.base.internal.Workers;
import java.io.File;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An input that is needed after another. A pipe starts to open at once, on a thread of its own, since
 * one writer may feed both and may not get to the other before it is done with this one.
 */
public final class Opening<T> implements AutoCloseable {
  private final Supplier<T> opener;
  private final Consumer<T> closer;
  private @Nullable CompletableFuture<T> started;

  public Opening(String location, Supplier<T> opener, Consumer<T> closer) {
    this.opener = opener;
    this.closer = closer;
    if (isPipe(location)) {
      started = CompletableFuture.supplyAsync(
          opener, task -> Workers.daemon(task, "bigdiff-open").start());
    }
  }

  /** Whether a location can be read only once. */
  public static boolean isPipe(String location) {
    File file = new File(location);
    return location.equals("-") || (file.exists() && !file.isFile() && !file.isDirectory());
  }

  /** The open input, which the caller must close. Call it once. */
  public T take() {
    T opened = started == null ? opener.get() : Workers.resultOf(started);
    started = null;
    return opened;
  }

  /** An input that was not taken is closed if it ever opens. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void close() {
    if (started != null) {
      started.thenAccept(closer);
    }
  }
}
