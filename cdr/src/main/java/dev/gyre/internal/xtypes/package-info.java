/** Types as DDS-XTypes 1.3 puts them on the wire: reading them, comparing them, and asking peers for them. */
@NullMarked
package dev.gyre.internal.xtypes;

import org.jspecify.annotations.NullMarked;
