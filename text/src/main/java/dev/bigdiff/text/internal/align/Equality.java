package dev.bigdiff.text.internal.align;

/** Whether the elements at two positions are equal. */
interface Equality {
  boolean test(int one, int other);
}
