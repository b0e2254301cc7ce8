/** Reference-counted off-heap slots, and the pools that they come from. */
@NullMarked
package dev.gyre.internal.pool;

import org.jspecify.annotations.NullMarked;
