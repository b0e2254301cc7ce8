/** Transforms beside ROS's tf2, and point clouds beside hand-written code. */
@NullMarked
package dev.gyre.internal.bench.sensors;

import org.jspecify.annotations.NullMarked;
