package dev.gyre.internal.transport;

import java.net.InetAddress;

/** An interface on which to hear multicast or to send, and the address to send from. */
public record Outlet(int index, InetAddress address) {}
