package dev.gyre.internal.bench.report;

import dev.gyre.internal.testbed.Network;

/** A program that plays both ends of a scenario. */
interface Contender {
    String name();

    /** Warms up, and then measures for about this many seconds. */
    Run run(Network network, Scenario scenario, int seconds);
}
