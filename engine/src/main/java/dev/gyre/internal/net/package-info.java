/** Interfaces, ports and sockets. */
@NullMarked
package dev.gyre.internal.net;

import org.jspecify.annotations.NullMarked;
