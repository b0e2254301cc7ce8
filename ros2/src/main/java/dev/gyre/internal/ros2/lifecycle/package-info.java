/** The state machine of a life-cycle node, and the services that drive it. */
@NullMarked
package dev.gyre.internal.ros2.lifecycle;

import org.jspecify.annotations.NullMarked;
