/** Packs submessages into datagrams, and holds what an agent lends its endpoints to send them. */
@NullMarked
package dev.gyre.internal.rtps.wire;

import org.jspecify.annotations.NullMarked;
