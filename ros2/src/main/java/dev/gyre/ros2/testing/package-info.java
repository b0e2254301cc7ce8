/** Runs nodes in a test, with no sockets and a clock that the test moves. */
@NullMarked
package dev.gyre.ros2.testing;

import org.jspecify.annotations.NullMarked;
