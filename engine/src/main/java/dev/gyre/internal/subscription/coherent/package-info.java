/** Coherent sets and group order: changes that wait for others before a reader admits them. */
@NullMarked
package dev.gyre.internal.subscription.coherent;

import org.jspecify.annotations.NullMarked;
