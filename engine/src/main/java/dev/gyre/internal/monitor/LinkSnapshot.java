package dev.gyre.internal.monitor;

/**
 * The way from a participant's writers to another host, or to a multicast group, at one moment.
 *
 * @param sentBytes with their headers
 * @param rate the bytes a second that the link was last found to carry
 * @param isCongested whether the link has lately been found to carry no more than the rate
 * @param roundTripNs the latest, or 0 if none has been timed
 * @param loss the share of datagrams that reliable readers have lately asked for again
 */
public record LinkSnapshot(
        String address, long sentBytes, long rate, boolean isCongested, long roundTripNs, double loss) {}
