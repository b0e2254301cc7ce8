/** The implementation of dynamic types: a complete TypeObject, read and written by the interpreter. */
@NullMarked
package dev.gyre.internal.xtypes.dynamic;

import org.jspecify.annotations.NullMarked;
