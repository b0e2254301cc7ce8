package dev.gyre.internal.bench.rivals;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** What one end does in each turn, over a link. */
abstract sealed class Role permits Measurer, Partner {
    /** Ends a stream. All other numbers count from 1. */
    static final int LAST = 0;

    static final long TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);
    /** Some tens of microseconds through memory, after which a link is maintained. */
    static final int MAX_EMPTY_POLLS = 1024;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    /** The share of a turn that goes before it, unmeasured. */
    private static final int SETTLING_SHARE = 10;

    final Link link;
    final Rendezvous rendezvous;
    long turn;

    Role(Function<IntConsumer, Link> opener, Rendezvous rendezvous) {
        this.rendezvous = rendezvous;
        link = opener.apply(this::receive);
        // The first reading links a native call, which would stall a turn.
        var _ = CpuTime.nowNs();
    }

    /** Returns what this end has to say of the turn. */
    final ObjectNode runTurn(Workload workload) {
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        turn++;
        link.prepare(workload);
        long[] agents = dataAgents();
        rendezvous.meet(link);
        long beforeNs = rendezvous.probe();
        long durationNs = workload.duration().toNanos();
        begin(workload);
        run(System.nanoTime() + durationNs / SETTLING_SHARE, false);
        long cpuNs = CpuTime.nowNs();
        long allocatedBytes = THREADS.getTotalThreadAllocatedBytes();
        long dataPathBytes = dataPathBytes(agents);
        long startNs = System.nanoTime();
        long samples = run(startNs + durationNs, true);
        long elapsedNs = System.nanoTime() - startNs;
        dataPathBytes = dataPathBytes(agents) - dataPathBytes;
        allocatedBytes = THREADS.getTotalThreadAllocatedBytes() - allocatedBytes;
        cpuNs = CpuTime.nowNs() - cpuNs;
        end();
        rendezvous.meet(link);
        long afterNs = rendezvous.probe();
        result.put("line_before_ns", beforeNs)
                .put("line_after_ns", afterNs)
                .put("samples_per_s", samples * 1e9 / elapsedNs)
                .put("allocated_bytes_per_sample", (double) allocatedBytes / Math.max(1, samples))
                .put("data_path_bytes_per_sample", (double) dataPathBytes / Math.max(1, samples));
        if (workload.sleeps()) {
            result.put("cpu_share", (double) cpuNs / elapsedNs);
        }
        report(result);
        return result;
    }

    abstract void begin(Workload workload);

    /** Runs until about this time, and returns the number of samples. */
    abstract long run(long untilNs, boolean isMeasured);

    abstract void end();

    abstract void receive(int number);

    void report(ObjectNode result) {}

    final void send(int number) {
        if (!link.send(number)) {
            long deadlineNs = System.nanoTime() + TIMEOUT_NS;
            do {
                Rendezvous.requireBefore(deadlineNs, "room to send");
                link.maintain();
            } while (!link.send(number));
        }
    }

    private static long[] dataAgents() {
        return Arrays.stream(THREADS.getThreadInfo(THREADS.getAllThreadIds()))
                .filter(thread -> thread != null && thread.getThreadName().equals("gyre-data"))
                .mapToLong(ThreadInfo::getThreadId)
                .toArray();
    }

    /** What this thread and Gyre's data agent have allocated. Discovery is left out. */
    private static long dataPathBytes(long[] agents) {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        for (long agent : agents) {
            bytes += THREADS.getThreadAllocatedBytes(agent);
        }
        return bytes;
    }
}
