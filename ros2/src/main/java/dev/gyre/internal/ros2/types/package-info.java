/** What ROS knows a type by: its name, its description and its hash. */
@NullMarked
package dev.gyre.internal.ros2.types;

import org.jspecify.annotations.NullMarked;
