package dev.gyre.interop.sharedmemory;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.SampleInfo;
import interop.Frame;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Takes frames on a thread of its own. One that is torn, malformed, repeated or out of order ends the process. */
final class FrameReader {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

    final DataReader<Frame.View> endpoint;

    private final Flow flow;
    private final Checksum checksum = new Checksum();
    private final Map<String, Received> receivedByWriter = new ConcurrentHashMap<>();

    FrameReader(DataReader<Frame.View> endpoint, Flow flow) {
        this.endpoint = endpoint;
        this.flow = flow;
    }

    Received received(String writer) {
        return receivedByWriter.getOrDefault(writer, Received.NOTHING);
    }

    void startPolling() {
        repeat(() -> {
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
            endpoint.poll(this::check, Integer.MAX_VALUE);
        });
    }

    void startSleeping() {
        repeatOnData(() -> endpoint.poll(this::check, Integer.MAX_VALUE));
    }

    void startTaking(Consumer<HeldFrame> holder) {
        repeatOnData(() -> {
            Sample<Frame.View> sample = endpoint.take();
            if (sample != null) {
                check(sample.view(), sample.info());
                holder.accept(new HeldFrame(sample));
            }
        });
    }

    /** The wait has no time limit, so that a lost wake-up shows as a hang. */
    private void repeatOnData(Runnable step) {
        repeat(() -> {
            if (endpoint.waitForData(Qos.INFINITE)) {
                step.run();
            } else {
                LockSupport.park(); // The reader is closed.
            }
        });
    }

    private void repeat(Runnable step) {
        Thread.ofPlatform().daemon().name(flow.name()).start(() -> {
            while (endpoint.metrics().count(Counter.SAMPLES_MALFORMED) == 0) {
                step.run();
            }
            throw new AssertionError("A frame of " + flow + " was malformed");
        });
    }

    private void check(Frame.View frame, SampleInfo info) {
        String writer = NodeMain.nodeOf(info.writer());
        long number = info.sequenceNumber();
        checksum.verify(frame, number);
        Received before = received(writer);
        if (number <= before.last()) {
            throw new AssertionError("%s gave frame %d of %s after %d".formatted(flow, number, writer, before.last()));
        }
        if (before.count() > 0 && number > before.last() + 1 && flow.isLossless()) {
            // Only the test can judge it, because it may be the writer alone that ended the match.
            System.err.println("gap " + flow + " " + writer + " between " + before.last() + " and " + number);
        }
        receivedByWriter.put(writer, before.and(number));
    }
}
