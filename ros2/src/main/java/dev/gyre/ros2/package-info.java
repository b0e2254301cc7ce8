/** ROS 2 nodes on Gyre, with no ROS install. Start from {@link dev.gyre.ros2.Ros}. */
@NullMarked
package dev.gyre.ros2;

import org.jspecify.annotations.NullMarked;
