/** From two schemas and the caller's rules to a plan. Start at {@link dev.bigdiff.core.internal.plan.Planner}. */
@NullMarked
package dev.bigdiff.core.internal.plan;

import org.jspecify.annotations.NullMarked;
