/** The parts of the CDR runtime that neither applications nor generated code call. */
@NullMarked
package dev.gyre.internal.cdr;

import org.jspecify.annotations.NullMarked;
