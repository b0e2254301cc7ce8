/** Short ROS 2 programs that use only the public API. */
@NullMarked
package dev.gyre.examples;

import org.jspecify.annotations.NullMarked;
