/** What writers, readers and shared memory all know of RTPS: peers, routes, matches, and where changes go. */
@NullMarked
package dev.gyre.internal.rtps;

import org.jspecify.annotations.NullMarked;
