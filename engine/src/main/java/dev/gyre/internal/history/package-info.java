/** History caches: pools of reference-counted slots, and rings of handles to them. */
@NullMarked
package dev.gyre.internal.history;

import org.jspecify.annotations.NullMarked;
