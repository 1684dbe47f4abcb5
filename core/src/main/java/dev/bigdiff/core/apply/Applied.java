package dev.bigdiff.core.apply;

import java.util.List;

/**
 * What came of applying changes. The counts of rows are those that were asked for, written or not.
 *
 * @param destination what messages call the file or table that takes the result
 * @param superseded further rows of the same keys that go, under a rule for duplicates
 * @param conflicts how many there were; with any, nothing was written
 * @param firstConflicts up to {@value #CONFLICTS_KEPT} of them
 * @param notes each way in which the result may still differ from right, and what went unchecked
 */
public record Applied(
    String destination,
    boolean written,
    long added,
    long removed,
    long changed,
    long superseded,
    long conflicts,
    List<Conflict> firstConflicts,
    List<String> notes) {
  public static final int CONFLICTS_KEPT = 20;
}
