/** One agent's writers and readers, and the routing of submessages to them. */
@NullMarked
package dev.gyre.internal.rtps.core;

import org.jspecify.annotations.NullMarked;
