package dev.gyre.internal.participant;

import dev.gyre.internal.agent.Host;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.shm.link.Intake;
import java.util.function.BooleanSupplier;

/**
 * Brings into a reader's cache what its application has reason to expect there, though the agent has the intake or a ring
 * was too short: what this participant has written, and what a waiter has been told of.
 */
final class CatchUp {
    /** Far longer than the agent takes to come to a ring, unless it is not being run. */
    private static final long AGENT_TIMEOUT_NS = 1_000_000_000;

    private final LocalReader<?> reader;
    private final Intake intake;
    private final Host host;
    private final Clock clock;
    private final BooleanSupplier hasDrainedLocal = this::hasDrainedLocal;
    private final BooleanSupplier hasDrainedAll = this::hasDrainedAll;

    private volatile long awaitedNs;

    CatchUp(LocalReader<?> reader, Intake intake) {
        this.reader = reader;
        this.intake = intake;
        this.host = reader.host;
        this.clock = reader.clock;
    }

    void withLocalWriters() {
        if (intake.hasBacklog()) {
            fetchBacklog();
        }
        awaitAgent();
    }

    void withAllRings() {
        awaitedNs = clock.nowNs();
        while (!reader.isClosed() && intake.mayHaveFrame() && !intake.tryDrain(clock, true)) {
            intake.wakeAgent();
            if (!host.await(intake.drained(), hasDrainedAll, AGENT_TIMEOUT_NS) || intake.isClaimed()) {
                return;
            }
        }
    }

    /** It ends with what had been written when it began, or when the history is full. */
    private void fetchBacklog() {
        long startNs = clock.nowNs();
        long sinceNs = intake.isStalled() ? Long.MAX_VALUE : intake.fetchBacklog(startNs);
        for (long beforeNs = Long.MAX_VALUE; sinceNs <= startNs && sinceNs != beforeNs; ) {
            intake.poll(clock);
            awaitAgent();
            beforeNs = sinceNs;
            sinceNs = intake.fetchBacklog(clock.nowNs());
        }
    }

    private void awaitAgent() {
        if (intake.isClaimed() && intake.awaitsAgent(Long.MAX_VALUE)) {
            awaitedNs = clock.nowNs();
            intake.wakeAgent();
            host.await(intake.drained(), hasDrainedLocal, AGENT_TIMEOUT_NS);
        }
    }

    private boolean hasDrainedLocal() {
        return reader.isClosed() || !intake.awaitsAgent(awaitedNs);
    }

    private boolean hasDrainedAll() {
        return reader.isClosed() || !intake.awaitsAgentForAny(awaitedNs);
    }
}
