/** The public API's implementation: the context, its nodes and their executors. */
@NullMarked
package dev.gyre.internal.ros2.node;

import org.jspecify.annotations.NullMarked;
