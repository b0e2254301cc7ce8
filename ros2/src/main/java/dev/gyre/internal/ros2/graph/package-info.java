/** The graph: which node owns which endpoint, as {@code ros_discovery_info} tells it. */
@NullMarked
package dev.gyre.internal.ros2.graph;

import org.jspecify.annotations.NullMarked;
