package dev.gyre.internal.protocol;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.gyre.internal.runtime.Clock;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A poll races a command. Each takes a turn from a plain counter while it has the intake: a poll, as it reads the clock. */
@JCStressTest
@Outcome(
        id = {"1, 2", "2, 1"},
        expect = ACCEPTABLE,
        desc = "One after the other")
@Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "The claim kept the application out")
@Outcome(expect = FORBIDDEN, desc = "Both had the intake")
@State
public class IntakeStress implements Clock {
    private final Intake intake = StalledFeed.CORE.newIntake();
    private int turns;
    private int pollsTurn;

    public IntakeStress() {
        intake.isActive = true; // Or the core, which every trial shares, would list it.
        intake.add(StalledFeed.FEED);
    }

    @Actor
    public void poll(II_Result result) {
        intake.poll(this);
        result.r1 = pollsTurn;
    }

    @Actor
    public void claim(II_Result result) {
        intake.execute(() -> result.r2 = takeTurn());
        StalledFeed.CORE.runCommands();
    }

    @Override
    public long nowNs() {
        pollsTurn = takeTurn();
        return 0;
    }

    @Override
    public long epochNs(long monotonicNs) {
        return monotonicNs;
    }

    private int takeTurn() {
        int turn = turns + 1;
        Thread.onSpinWait();
        turns = turn;
        return turn;
    }
}
