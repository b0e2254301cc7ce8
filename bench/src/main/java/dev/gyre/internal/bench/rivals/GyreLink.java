package dev.gyre.internal.bench.rivals;

import dev.gyre.DataPath;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.Endpoint;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Status;
import dev.gyre.UdpTransport;
import dev.gyre.WaitSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** Gyre through its public API, reliable, with loans and metrics. */
final class GyreLink<T, V, B> implements Link {
    /** More large samples than this fall out of the processor's cache. */
    private static final int MAX_STREAM_BYTES = 8 << 20;

    private static final Duration BATCH_DELAY = Duration.ofMillis(1);
    /** After this long the partner looks whether the turn has ended. The native ends wait as long. */
    private static final Duration MAX_WAIT = Duration.ofMillis(20);

    private final Samples<T, V, B> samples;
    private final boolean sleeps;
    private final boolean sharesMemory;
    private final boolean runsCycles;
    private final @Nullable Participant bystander;
    private final @Nullable WaitSet waitSet;
    private final IntConsumer receiver;
    private final Participant participant;
    private final DataWriter<T, B> tripWriter;
    private final DataReader<V> tripReader;
    /** An end that writes no stream, or reads none, has its trips' endpoint here. */
    private final DataWriter<T, B> streamWriter;

    private final DataReader<V> streamReader;
    private final SampleHandler<V> handler = this::onSample;
    private DataWriter<T, B> writer;
    private DataReader<V> reader;
    private int pollLimit;

    private GyreLink(
            Samples<T, V, B> samples, List<String> variant, ParticipantOptions options, End end, IntConsumer receiver) {
        this.samples = samples;
        this.receiver = receiver;
        sleeps = variant.contains("sleeping") || variant.contains("defaults");
        sharesMemory = variant.contains("shm");
        runsCycles = !sharesMemory || variant.contains("polling");
        participant = Participant.open(options);
        boolean isMixed = variant.contains("mixed");
        bystander = isMixed && sharesMemory
                ? Participant.open(options.sharedMemory(false).dutyCycle(DutyCycle.sleeping()))
                : null;
        waitSet = isMixed && sleeps ? participant.waitSet() : null;
        if (isMixed) {
            var idle = participant.reader(participant.topic("idle" + end, samples.type()), Qos.reliable());
            Participant other = bystander == null ? participant : bystander;
            other.writer(other.topic("idle" + end, samples.type()), Qos.reliable());
            if (!idle.waitForMatch(1, Duration.ofNanos(Role.TIMEOUT_NS))) {
                throw new IllegalStateException("The idle endpoints have not matched");
            }
            attach(idle);
        }
        boolean measures = end == End.MEASURER;
        Qos trips = Qos.reliable().keepLast(1);
        tripWriter = participant.writer(participant.topic(measures ? "ping" : "pong", samples.type()), trips);
        tripReader = participant.reader(participant.topic(measures ? "pong" : "ping", samples.type()), trips);
        if (variant.contains("imu")) {
            streamWriter = tripWriter;
            streamReader = tripReader;
        } else {
            var stream = participant.topic("stream", samples.type());
            Qos all = Qos.reliable().keepAll().maxBytes(MAX_STREAM_BYTES);
            streamWriter = measures ? tripWriter : participant.writer(stream, all.batching(BATCH_DELAY));
            streamReader = measures ? participant.reader(stream, all) : tripReader;
        }
        writer = tripWriter;
        reader = tripReader;
        attach(tripReader);
    }

    /**
     * The variant's first word is {@code shm} or a UDP transport. The others may be {@code imu}, for that type in place
     * of the keyed one, {@code sleeping}, for that duty cycle, and {@code defaults}, for no option but the path.
     * With {@code polling} a cycle comes before each look at shared memory too. {@code mixed} adds an idle match on the
     * other path, which an end that sleeps waits for too, and {@code socket} names that transport beside shared memory.
     */
    static Link open(List<String> variant, Path directory, End end, String device, IntConsumer receiver) {
        boolean sharesMemory = variant.contains("shm");
        ParticipantOptions options = ParticipantOptions.defaults()
                .sharedMemory(sharesMemory)
                .transport(udp(sharesMemory ? (variant.contains("socket") ? "socket" : "auto") : variant.getFirst()));
        if (!variant.contains("defaults")) {
            options = options.interfaces(List.of(device))
                    .leaseDuration(LEASE)
                    .sharedMemoryDirectory(directory)
                    .dutyCycle(variant.contains("sleeping") ? DutyCycle.sleeping() : DutyCycle.application());
        }
        Samples<?, ?, ?> samples = variant.contains("imu") ? new ImuSamples() : new KeyedSamples();
        return new GyreLink<>(samples, variant, options, end, receiver);
    }

    @Override
    public void prepare(Workload workload) {
        writer = workload.isStream() ? streamWriter : tripWriter;
        reader = workload.isStream() ? streamReader : tripReader;
        pollLimit = workload.isStream() ? reader.qos().maxSamples() : 1;
        samples.prepare(workload);
    }

    @Override
    public boolean isConnected() {
        return hasSettled(writer) && hasSettled(reader);
    }

    @Override
    public boolean send(int number) {
        return samples.write(writer, number);
    }

    @Override
    public void flush() {
        writer.flush();
    }

    @Override
    public int poll() {
        if (waitSet != null) {
            waitSet.await(MAX_WAIT);
        } else if (sleeps) {
            reader.waitForData(MAX_WAIT);
        } else if (runsCycles) {
            participant.poll();
        }
        return reader.poll(handler, pollLimit);
    }

    @Override
    public void maintain() {
        if (!sleeps) {
            participant.poll();
        }
    }

    @Override
    public void close() {
        CloseHelper.closeAll(participant, bystander);
    }

    private void attach(DataReader<V> awaited) {
        if (waitSet != null) {
            waitSet.attach(awaited.condition(Status.DataAvailable.class));
        }
    }

    private void onSample(V sample, SampleInfo info) {
        receiver.accept(samples.read(sample));
    }

    /** It is asked after each turn too, so a match that fell back to UDP cannot pass for shared memory. */
    private boolean hasSettled(Endpoint endpoint) {
        Collection<DataPath> paths = endpoint.paths().values();
        if (paths.isEmpty() || paths.contains(DataPath.PENDING)) {
            return false;
        }
        if (paths.contains(DataPath.SHARED_MEMORY) != sharesMemory) {
            throw new IllegalStateException("The samples take another path than was asked for: " + paths);
        }
        return true;
    }

    private static UdpTransport udp(String name) {
        return UdpTransport.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
