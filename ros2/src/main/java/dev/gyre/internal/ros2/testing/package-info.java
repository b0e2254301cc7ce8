/** The engine and nodes on one thread, with a clock that a test moves and no sockets. */
@NullMarked
package dev.gyre.internal.ros2.testing;

import org.jspecify.annotations.NullMarked;
