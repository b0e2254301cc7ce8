package dev.gyre.internal.bench.rivals;

import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.perf.Measurement;
import dev.gyre.internal.cli.perf.RoundTrips;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Plays one end of the round trips over a link. */
interface Player {
    Link link();

    Measurement measurement();

    /** On the hot thread: sends what is due or polls, and returns the amount received. */
    int exchange();

    /** Reads the clock before it asks for room to send in, and again when it has the answer. */
    final class Ping implements Player {
        private final RoundTrips roundTrips = new RoundTrips();
        private final Link link;
        private boolean awaitsPong;

        Ping(Function<LongConsumer, Link> opener) {
            link = opener.apply(this::onPong);
        }

        @Override
        public Link link() {
            return link;
        }

        @Override
        public Measurement measurement() {
            return roundTrips;
        }

        @Override
        public int exchange() {
            if (awaitsPong) {
                return link.poll();
            }
            awaitsPong = link.send(EpochClock.nowNs());
            return 0;
        }

        private void onPong(long timestampNs) {
            roundTrips.record(EpochClock.nowNs() - timestampNs);
            awaitsPong = false;
        }
    }

    /** Answers from within the link's handler. */
    final class Pong implements Player {
        private static final long NONE = 0;

        private final AtomicLong answers = new AtomicLong();
        private final Link link;
        private long unansweredNs = NONE;

        Pong(Function<LongConsumer, Link> opener) {
            link = opener.apply(this::answer);
        }

        @Override
        public Link link() {
            return link;
        }

        @Override
        public Measurement measurement() {
            return answers::getAcquire;
        }

        @Override
        public int exchange() {
            if (unansweredNs == NONE) {
                return link.poll();
            }
            answer(unansweredNs);
            return 0;
        }

        private void answer(long timestampNs) {
            if (link.send(timestampNs)) {
                unansweredNs = NONE;
                answers.setRelease(answers.getPlain() + 1);
            } else {
                unansweredNs = timestampNs;
            }
        }
    }
}
