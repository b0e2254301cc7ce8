/** History caches: rings and indexes of slots. */
@NullMarked
package dev.gyre.internal.history;

import org.jspecify.annotations.NullMarked;
