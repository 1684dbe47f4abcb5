package dev.bigdiff.text.internal.align;

/**
 * Both sides as integers. An element's id is the position of the first left element that equals it.
 * Right elements that equal none can never be paired, and so share one id: {@code left.length}.
 */
final class Ids implements Equality {
  final int[] left;
  final int[] right;

  Ids(int[] left, int[] right) {
    this.left = left;
    this.right = right;
  }

  @Override
  public boolean test(int leftAt, int rightAt) {
    return left[leftAt] == right[rightAt];
  }
}
