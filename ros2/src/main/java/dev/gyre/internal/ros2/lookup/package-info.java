/** Asks ROS endpoints for the definitions that their type hashes stand for. */
@NullMarked
package dev.gyre.internal.ros2.lookup;

import org.jspecify.annotations.NullMarked;
