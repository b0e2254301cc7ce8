/** Works out the TypeObjects of DDS-XTypes 1.3 and their identifiers, so that a running program has only to send them. */
@NullMarked
package dev.gyre.internal.typegen.xtypes;

import org.jspecify.annotations.NullMarked;
