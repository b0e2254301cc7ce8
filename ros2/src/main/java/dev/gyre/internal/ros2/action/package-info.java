/** Actions: three services and two topics. */
@NullMarked
package dev.gyre.internal.ros2.action;

import org.jspecify.annotations.NullMarked;
