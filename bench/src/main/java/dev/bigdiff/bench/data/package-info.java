/** What generators share: seeded randomness without state, fast text, and checksums. */
@NullMarked
package dev.bigdiff.bench.data;

import org.jspecify.annotations.NullMarked;
