/** {@code gyre param}: reads and sets the parameters of running ROS nodes. */
@NullMarked
package dev.gyre.internal.cli.param;

import org.jspecify.annotations.NullMarked;
