/** Reads ROS 2 messages, services and actions. */
@NullMarked
package dev.gyre.internal.typegen.ros;

import org.jspecify.annotations.NullMarked;
