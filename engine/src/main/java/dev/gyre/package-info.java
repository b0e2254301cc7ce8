/** Gyre's API. Start at {@link dev.gyre.Participant}. Only Gyre implements these interfaces, callbacks aside. */
@NullMarked
package dev.gyre;

import org.jspecify.annotations.NullMarked;
