/** How ROS 2's names, types and user data appear in DDS. */
@NullMarked
package dev.gyre.internal.ros2.wire;

import org.jspecify.annotations.NullMarked;
