package dev.gyre.internal.shm.link;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.gyre.Guid;
import dev.gyre.internal.rtps.wire.AgentContext;
import dev.gyre.internal.transport.DatagramBatch;
import dev.gyre.internal.transport.DatagramSender;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A poll races a command. Each takes a turn from a plain counter while it has the intake. */
@JCStressTest
@Outcome(
        id = {"1, 2", "2, 1"},
        expect = ACCEPTABLE,
        desc = "One after the other")
@Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "The claim kept the application out")
@Outcome(expect = FORBIDDEN, desc = "Both had the intake")
@State
public class IntakeStress {
    private static final AgentContext AGENT =
            new AgentContext(new Guid(1, 1), new Nowhere(), Nowhere::new, null, () -> {});
    private static final ShmContext CONTEXT = new ShmContext(AGENT);

    private final Intake intake = new Intake(CONTEXT);
    private int turns;

    @Actor
    public void poll(II_Result result) {
        result.r1 = 0;
        if (intake.enter(false)) {
            result.r1 = takeTurn();
            intake.leave();
        }
    }

    @Actor
    public void claim(II_Result result) {
        intake.execute(() -> result.r2 = takeTurn());
        AGENT.runCommands();
    }

    private int takeTurn() {
        int turn = turns + 1;
        Thread.onSpinWait();
        turns = turn;
        return turn;
    }

    private static final class Nowhere implements DatagramSender {
        @Override
        public int send(DatagramBatch batch) {
            return batch.size();
        }

        @Override
        public void close() {}
    }
}
