/** Transforms between coordinate frames, as ROS's tf2 has them. Start from {@link dev.gyre.ros2.tf2.TransformListener}. */
@NullMarked
package dev.gyre.ros2.tf2;

import org.jspecify.annotations.NullMarked;
