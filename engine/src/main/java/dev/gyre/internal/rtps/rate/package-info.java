/** Congestion control: how fast a participant sends to each other host. */
@NullMarked
package dev.gyre.internal.rtps.rate;

import org.jspecify.annotations.NullMarked;
