/** The RTPS protocol core. It does no I/O and owns no thread or clock: it is handed datagrams and the time. */
@NullMarked
package dev.gyre.internal.protocol;

import org.jspecify.annotations.NullMarked;
