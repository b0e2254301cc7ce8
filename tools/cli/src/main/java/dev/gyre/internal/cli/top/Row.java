package dev.gyre.internal.cli.top;

import dev.gyre.Counter;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.monitor.Latencies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint over one frame.
 *
 * @param earlier null if it was made during the frame
 * @param name its topic's ROS name, or else the DDS name
 */
record Row(
        @Nullable EndpointSnapshot earlier,
        EndpointSnapshot now,
        double seconds,
        String name,
        Latencies latency,
        Latencies sourceLatency) {
    static Row of(@Nullable EndpointSnapshot earlier, EndpointSnapshot now, double seconds, boolean isCumulative) {
        String name = TopicName.ofDds(now.topic()).shown();
        return isCumulative || earlier == null
                ? new Row(earlier, now, seconds, name, now.latency(), now.sourceLatency())
                : new Row(
                        earlier,
                        now,
                        seconds,
                        name,
                        now.latency().since(earlier.latency()),
                        now.sourceLatency().since(earlier.sourceLatency()));
    }

    /** Samples written or received a second. */
    double rate() {
        return perSecond(traffic());
    }

    double perSecond(Counter counter) {
        long added = now.count(counter) - (earlier == null ? 0 : earlier.count(counter));
        return seconds == 0 ? 0 : Math.max(0, added) / seconds;
    }

    long samples() {
        return now.count(traffic());
    }

    /** The repairs that a writer has sent, or a reader has asked for. */
    long repairs() {
        return now.count(now.isWriter() ? Counter.REPAIRS_SENT : Counter.NACKS_SENT);
    }

    /** Totals by cause. What a filter or a stronger writer keeps out was not wanted, and so is no loss. */
    Map<String, Long> losses() {
        Map<String, Long> losses = new LinkedHashMap<>();
        if (now.isWriter()) {
            losses.put("refused", now.count(Counter.WRITES_REFUSED));
            losses.put("skipped", now.count(Counter.SAMPLES_SKIPPED));
            losses.put("abandoned", now.count(Counter.SAMPLES_ABANDONED));
        } else {
            losses.put("overrun", now.backlog().overrun());
            losses.put("lost", now.count(Counter.SAMPLES_LOST));
            losses.put("rejected", now.count(Counter.SAMPLES_REJECTED));
            losses.put("malformed", now.count(Counter.SAMPLES_MALFORMED));
        }
        losses.put("replaced", now.count(Counter.SAMPLES_REPLACED));
        losses.put("expired", now.count(Counter.SAMPLES_EXPIRED));
        return losses;
    }

    long totalLosses() {
        return losses().values().stream().mapToLong(Long::longValue).sum();
    }

    /** Whether it has lost a sample during this frame. */
    boolean isLosing() {
        return earlier != null && totalLosses() > new Row(null, earlier, 0, name, latency, sourceLatency).totalLosses();
    }

    List<String> transports() {
        List<String> transports = new ArrayList<>();
        if (now.shared() > 0) {
            transports.add("shm");
        }
        if (now.matched() > now.shared()) {
            transports.add(DomainOptions.nameOf(now.owner().transport()));
        }
        return transports;
    }

    /** Each ROS node has a dozen such endpoints, for its parameters. */
    boolean isUnusedService() {
        return (now.topic().startsWith("rq/") || now.topic().startsWith("rr/"))
                && samples() + now.backlog().depth() + totalLosses() == 0;
    }

    private Counter traffic() {
        return now.isWriter() ? Counter.SAMPLES_WRITTEN : Counter.SAMPLES_RECEIVED;
    }
}
