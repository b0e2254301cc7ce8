/** A node's clock, which may follow {@code /clock}, and the timers and waits that go by it. */
@NullMarked
package dev.gyre.internal.ros2.time;

import org.jspecify.annotations.NullMarked;
