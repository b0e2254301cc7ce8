/**
 * Samples of types that are known only at run time, for the tools. A sample is a tree of maps, lists, strings, numbers
 * and booleans, which {@link dev.gyre.internal.dynamic.Notation} turns into JSON or YAML and back.
 */
@NullMarked
package dev.gyre.internal.dynamic;

import org.jspecify.annotations.NullMarked;
