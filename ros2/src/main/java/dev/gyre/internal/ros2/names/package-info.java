/** What a ROS node takes from outside its program: names and their remapping, arguments, and the environment. */
@NullMarked
package dev.gyre.internal.ros2.names;

import org.jspecify.annotations.NullMarked;
