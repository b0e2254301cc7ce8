/** What one node owns: its DDS endpoints, and the callbacks that an executor runs for it. */
@NullMarked
package dev.gyre.internal.ros2.entities;

import org.jspecify.annotations.NullMarked;
