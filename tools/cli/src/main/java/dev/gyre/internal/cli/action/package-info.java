/** {@code gyre action}: sends goals to ROS actions, and cancels them. */
@NullMarked
package dev.gyre.internal.cli.action;

import org.jspecify.annotations.NullMarked;
