/** Outputs in CSV and JSON. With this module on the class path, delimited files can be sources too. */
@NullMarked
package dev.bigdiff.formats;

import org.jspecify.annotations.NullMarked;
