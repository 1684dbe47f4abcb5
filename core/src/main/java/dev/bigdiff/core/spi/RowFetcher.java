package dev.bigdiff.core.spi;

/** One thread's way to read rows again, once the scan is over. */
public interface RowFetcher extends AutoCloseable {
  /** Copying this many unwanted bytes costs as much as another system call. */
  int SYSTEM_CALL_GAP = 2048;

  /**
   * Reads the rows at {@code locators[from]} onwards: at least one, and as many of those before
   * {@code to} as are cheap to read together. The locators rise.
   */
  RowBatch fetch(long[] locators, int from, int to);

  /**
   * For sources whose locators are byte positions: the end of the leading locators that one read of
   * up to {@code bytes} should cover. Close rows thus make a sequential pass, and those further apart than {@code worthwhileGap} a seek.
   */
  static int endOfOneRead(long[] locators, int from, int to, int worthwhileGap, int bytes) {

    int end = from + 1;
    while (end < to
        && locators[end] - locators[end - 1] <= worthwhileGap
        && locators[end] - locators[from] < bytes) {
      end++;
    }
    return end;
  }

  @Override
  default void close() {}
}
