/** What writers and readers share in keeping their policies: timers, keys, and the rules for a QoS. */
@NullMarked
package dev.gyre.internal.policy;

import org.jspecify.annotations.NullMarked;
