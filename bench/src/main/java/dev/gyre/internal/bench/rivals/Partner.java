package dev.gyre.internal.bench.rivals;

import java.util.function.Function;
import java.util.function.IntConsumer;

/** Answers each ping from within the link's handler, or streams, until the measurer ends the turn. */
final class Partner extends Role {
    private static final int BURST_BYTES = 64 << 10;
    private static final int MAX_ANSWERS = 256;

    private boolean isStream;
    private int burstLength;
    private int maxAnswers;
    private int sent;

    Partner(Function<IntConsumer, Link> opener, Rendezvous rendezvous) {
        super(opener, rendezvous);
    }

    @Override
    void begin(Workload workload) {
        isStream = workload.isStream();
        burstLength = Math.ceilDiv(BURST_BYTES, workload.size());
        maxAnswers = workload.sleeps() ? 1 : MAX_ANSWERS;
        sent = 0;
    }

    @Override
    long run(long untilNs, boolean isMeasured) {
        int first = sent;
        while (!rendezvous.isStopped(turn) && (isMeasured || System.nanoTime() - untilNs < 0)) {
            Rendezvous.requireBefore(untilNs + TIMEOUT_NS, "the end of the turn");
            if (isStream) {
                sendBurst();
            } else {
                answerForAMoment();
            }
            link.maintain();
        }
        return (long) sent - first;
    }

    @Override
    void end() {
        if (isStream) {
            send(LAST);
            link.flush();
        }
    }

    @Override
    void receive(int number) {
        send(number);
        sent++;
    }

    private void sendBurst() {
        for (int i = 0; i < burstLength && link.send(sent + 1); i++) {
            sent++;
        }
    }

    private void answerForAMoment() {
        int first = sent;
        int emptyPolls = 0;
        while (sent - first < maxAnswers && emptyPolls < MAX_EMPTY_POLLS && !rendezvous.isStopped(turn)) {
            if (link.poll() == 0) {
                emptyPolls++;
                Thread.onSpinWait();
            } else {
                emptyPolls = 0;
            }
        }
    }
}
