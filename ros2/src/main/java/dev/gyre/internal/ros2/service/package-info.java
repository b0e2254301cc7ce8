/** Requests and replies, in the dialect of each peer. */
@NullMarked
package dev.gyre.internal.ros2.service;

import org.jspecify.annotations.NullMarked;
