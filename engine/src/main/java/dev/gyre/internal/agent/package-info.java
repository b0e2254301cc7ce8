/** The agents that drive the protocol cores, and the threads, sockets and clock that they run on. */
@NullMarked
package dev.gyre.internal.agent;

import org.jspecify.annotations.NullMarked;
