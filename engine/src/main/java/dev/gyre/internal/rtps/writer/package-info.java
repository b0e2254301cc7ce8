/** The stateful writer: reliability, fragmentation and flow control. It is handed feedback and the time. */
@NullMarked
package dev.gyre.internal.rtps.writer;

import org.jspecify.annotations.NullMarked;
