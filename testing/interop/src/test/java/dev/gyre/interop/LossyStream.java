package dev.gyre.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Network.Loss;

/** Reliable samples of 20 KiB over an MTU of 1500, with a fifth of all datagrams dropped. */
final class LossyStream {
    static final int LOSS_PERCENT = 20;
    static final int RATE = 200;

    private static final int MIN_DATAGRAMS_PER_SAMPLE = 14;

    private LossyStream() {}

    static void assertAFifthWasDropped(Network network, long samples) {
        Loss loss = network.loss();

        assertThat(loss.datagrams()).isGreaterThan(samples * MIN_DATAGRAMS_PER_SAMPLE);
        assertThat((double) loss.dropped() / loss.datagrams()).isBetween(0.15, 0.25);
    }
}
