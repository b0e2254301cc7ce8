/** UDP datagrams over io_uring, plain native sockets or NIO, behind one contract. */
@NullMarked
package dev.gyre.internal.transport;

import org.jspecify.annotations.NullMarked;
