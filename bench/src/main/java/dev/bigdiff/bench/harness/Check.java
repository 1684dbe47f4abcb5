package dev.bigdiff.bench.harness;

import dev.bigdiff.base.BigDiffException;
import java.io.IOException;

/** Reads what a contender wrote, and throws if it is not the known answer. */
@FunctionalInterface
public interface Check {
  void run() throws IOException;

  static void expect(String what, Object expected, Object found) {
    if (!expected.equals(found)) {
      throw new BigDiffException(
          "wrong " + what + ": expected " + expected + ", but found " + found);
    }
  }
}
