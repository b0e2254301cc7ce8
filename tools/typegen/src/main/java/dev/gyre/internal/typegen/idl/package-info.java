/** Reads OMG IDL 4. */
@NullMarked
package dev.gyre.internal.typegen.idl;

import org.jspecify.annotations.NullMarked;
