package dev.bigdiff.base;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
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
    File file = new File(location);
    if (location.equals("-") || (file.exists() && !file.isFile() && !file.isDirectory())) {
      started = CompletableFuture.supplyAsync(opener, task -> {
        Thread thread = new Thread(task, "bigdiff-open");
        thread.setDaemon(true);
        thread.start();
      });
    }
  }

  /** The open input, which the caller must close. Call it once. */
  public T take() {
    try {
      T opened = started == null ? opener.get() : started.get();
      started = null;
      return opened;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new BigDiffException("the job was interrupted", e);
    }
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
