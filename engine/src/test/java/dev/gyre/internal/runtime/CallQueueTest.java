package dev.gyre.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallQueueTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final CallQueue queue = new CallQueue();
    private final List<Integer> ran = new ArrayList<>();

    private final class Numbered extends CallQueue.Call {
        private final int number;

        Numbered(int number) {
            this.number = number;
        }

        @Override
        public void run() {
            ran.add(number);
        }
    }

    /** A queue that grows is one in which a producer can wait for another. */
    @Test
    void anyNumberOfCallsWaitInOrderWithoutTheQueueGrowing() {
        Numbered[] calls = IntStream.range(0, 10_000).mapToObj(Numbered::new).toArray(Numbered[]::new);
        queue.add(() -> ran.add(-1));
        long before = THREADS.getCurrentThreadAllocatedBytes();
        for (Numbered call : calls) {
            queue.add(call);
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(calls.length);

        for (Runnable call = queue.poll(); call != null; call = queue.poll()) {
            call.run();
        }
        assertThat(ran).isEqualTo(IntStream.range(-1, calls.length).boxed().toList());
    }
}
