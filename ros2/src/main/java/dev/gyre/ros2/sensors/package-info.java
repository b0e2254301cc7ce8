/** Helpers for sensors' messages: sets of samples with matching stamps, and the points of a cloud. */
@NullMarked
package dev.gyre.ros2.sensors;

import org.jspecify.annotations.NullMarked;
