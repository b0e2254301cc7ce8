package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.PolicyConflict.Policy;
import dev.gyre.Qos;
import dev.gyre.interop.behaviour.Peers.Ends;
import dev.gyre.interop.behaviour.Peers.Pair;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class DeadlineIT {
    /** Long enough that a busy machine does not miss it by accident. */
    private static final Duration DEADLINE = Duration.ofSeconds(2);

    @RegisterExtension
    final Peers peers = new Peers();

    /** None of these is a whole number of the wire's units of 2^-32 s, except 500 ms. */
    @InEachDirection
    void deadlinesAreComparedToTheNanosecond(Direction direction) {
        Ends ends = peers.start(direction);
        for (long ns : new long[] {35_000, 1_000_000, 500_000_000}) {
            ends.match(Topic.numbered("equal" + ns), deadline(ns));
            ends.mismatch(Topic.numbered("longer" + ns), deadline(ns + 1), deadline(ns), Policy.DEADLINE);
        }
        ends.match(Topic.numbered("unasked"), deadline(1_000_000), Qos.reliable());
        ends.mismatch(Topic.numbered("unoffered"), Qos.reliable(), deadline(1_000_000), Policy.DEADLINE);
    }

    @InEachDirection
    void bothEndsMissTheDeadlineOfAnInstanceThatFallsSilent(Direction direction) {
        Pair pair = peers.start(direction).match(Topic.numbered("deadline"), deadline(DEADLINE.toNanos()));
        Writer writer = pair.writer();
        Reader reader = pair.reader();

        reader.repeatFor(DEADLINE.multipliedBy(2), () -> {
            writer.write(new Sample("1", 0));
            writer.write(new Sample("2", 0));
        });
        assertThat(writer.events()).doesNotContain("deadline-missed");
        assertThat(reader.events()).doesNotContain("deadline-missed");

        reader.repeatUntil(
                "a missed deadline at both ends",
                () -> reader.count("deadline-missed") > 0 && writer.count("deadline-missed") > 0,
                () -> writer.write(new Sample("1", 0)));
    }

    private static Qos deadline(long ns) {
        return Qos.reliable().deadline(Duration.ofNanos(ns));
    }
}
