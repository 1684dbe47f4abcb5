package dev.bigdiff.dist;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Something slow that several tests need. The first to ask makes it, and all see the same failure. */
final class Once<T> {
  private final FutureTask<T> task;

  Once(Callable<T> maker) {
    task = new FutureTask<>(maker);
  }

  T get() {
    task.run();
    try {
      return task.get();
    } catch (ExecutionException | InterruptedException e) {
      // As it is, so that what cannot be made for want of a program skips its tests.
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
