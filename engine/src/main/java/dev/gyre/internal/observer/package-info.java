/** Subscribes to a topic for a tool, whatever its type and whatever its publishers offer. */
@NullMarked
package dev.gyre.internal.observer;

import org.jspecify.annotations.NullMarked;
