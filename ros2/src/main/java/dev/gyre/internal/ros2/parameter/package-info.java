/** A node's parameters, their services and their events. */
@NullMarked
package dev.gyre.internal.ros2.parameter;

import org.jspecify.annotations.NullMarked;
