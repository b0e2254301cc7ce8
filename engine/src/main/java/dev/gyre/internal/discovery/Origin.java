package dev.gyre.internal.discovery;

/**
 * Where a participant is known to be.
 *
 * @param hostKey of the address that its announcement came from, or of the tunnel's end that it was named by
 * @param isLocal whether that is on this host
 * @param isTunnelled whether it is a named peer that may be reached only through a tunnel
 */
record Origin(int hostKey, boolean isLocal, boolean isGyre, boolean isTunnelled) {}
