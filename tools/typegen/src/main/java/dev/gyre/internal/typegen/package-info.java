/** The compiler's front door: files in, a model of their types out. */
@NullMarked
package dev.gyre.internal.typegen;

import org.jspecify.annotations.NullMarked;
