/** Tasks and their scheduler, guards, signals, the clock and command queues. It knows no RTPS. */
@NullMarked
package dev.gyre.internal.runtime;

import org.jspecify.annotations.NullMarked;
