/** Writes a model as Java source. */
@NullMarked
package dev.gyre.internal.typegen.java;

import org.jspecify.annotations.NullMarked;
