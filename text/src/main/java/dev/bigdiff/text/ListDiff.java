package dev.bigdiff.text;

import dev.bigdiff.base.BigDiffException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;

/** The differences between two lists, as they were when compared. */
public final class ListDiff<T> {
  private final List<T> left;
  private final List<T> right;
  private final List<Delta> deltas;
  private final BiPredicate<? super T, ? super T> equal;

  ListDiff(
      List<T> left, List<T> right, List<Delta> deltas, BiPredicate<? super T, ? super T> equal) {
    this.left = Collections.unmodifiableList(left);
    this.right = Collections.unmodifiableList(right);
    this.deltas = Collections.unmodifiableList(deltas);
    this.equal = equal;
  }

  public boolean isEqual() {
    return deltas.isEmpty();
  }

  /** The changes in order. At least one unchanged element lies between any two. */
  public List<Delta> deltas() {
    return deltas;
  }

  public List<T> removed(Delta delta) {
    return left.subList(delta.leftStart(), delta.leftEnd());
  }

  public List<T> added(Delta delta) {
    return right.subList(delta.rightStart(), delta.rightEnd());
  }

  /** The diff that leads from right to left. */
  public ListDiff<T> reversed() {
    List<Delta> reversed = deltas.stream()
        .map(d -> new Delta(d.rightStart(), d.rightEnd(), d.leftStart(), d.leftEnd()))
        .toList();
    return new ListDiff<>(right, left, reversed, (one, other) -> equal.test(other, one));
  }

  /**
   * Makes the changes, at their exact positions, in a copy of {@code target}.
   *
   * @throws BigDiffException if the target lacks an element that a delta removes
   */
  public List<T> applyTo(List<T> target) {
    List<T> source = new ArrayList<>(target);
    List<T> result = new ArrayList<>();
    int next = 0;
    for (Delta delta : deltas) {
      if (!fits(delta, source)) {
        throw new BigDiffException(
            "the list is not as it was at index " + delta.leftStart() + "; compare it again");
      }
      result.addAll(source.subList(next, delta.leftStart()));
      result.addAll(added(delta));
      next = delta.leftEnd();
    }
    result.addAll(source.subList(next, source.size()));
    return result;
  }

  private boolean fits(Delta delta, List<T> target) {
    boolean fits = delta.leftEnd() <= target.size();
    for (int at = delta.leftStart(); fits && at < delta.leftEnd(); at++) {
      fits = equal.test(left.get(at), target.get(at));
    }
    return fits;
  }
}
