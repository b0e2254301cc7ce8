/** The stateful reader: reordering, reassembly and asking again. It is handed submessages and the time. */
@NullMarked
package dev.gyre.internal.rtps.reader;

import org.jspecify.annotations.NullMarked;
