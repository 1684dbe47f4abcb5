package dev.bigdiff.bench.data;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** A count and a checksum of some items, whatever their order. Repeats do not cancel. */
public record Tally(long count, long checksum) {
  public static final Tally EMPTY = new Tally(0, 0);

  private static final Hasher64 HASHER = Hashing.rapidhashV3();

  public static long hash(byte[] bytes, int from, int to) {
    return HASHER.hashBytesToLong(bytes, from, to - from);
  }

  public Tally with(long hash) {
    return new Tally(count + 1, checksum + hash);
  }

  public Tally plus(Tally other) {
    return new Tally(count + other.count, checksum + other.checksum);
  }

  @Override
  public String toString() {
    return count + " (checksum " + Long.toHexString(checksum) + ")";
  }
}
