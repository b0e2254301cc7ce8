package dev.gyre;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.participant.LocalParticipant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A member of a DDS domain, which finds its peers and makes topics, writers and readers. It is thread-safe.
 *
 * {@snippet :
 * try (var participant = Participant.open(ParticipantOptions.defaults())) {
 *     var topic = participant.topic("imu", Imu.TYPE);
 *     var writer = participant.writer(topic, Qos.reliable().keepLast(10));
 *     var reader = participant.reader(topic, Qos.bestEffort());
 *
 *     writer.write(imu);
 *     reader.poll((view, info) -> use(view.angularVelocity().z()), 16);
 * }
 * }
 *
 * <p>It carries on through errors and shortages. If it cannot, it has failed: its calls and its endpoints' then throw
 * {@link GyreException} with the cause, and it can only be closed.
 */
public interface Participant extends AutoCloseable {
    /**
     * Joins a domain.
     *
     * @throws GyreException if this host or JVM cannot do what the options ask; the message says why
     */
    static Participant open(ParticipantOptions options) {
        return LocalParticipant.open(options);
    }

    Guid guid();

    /** The transport in use, which is never {@link UdpTransport#AUTO}. */
    UdpTransport transport();

    /** Nanoseconds since 1970, by the clock that stamps samples. Unlike the JDK's, it makes no garbage. */
    long wallClockNs();

    /**
     * Names a topic and announces it.
     *
     * @throws IllegalArgumentException if this participant already has the name with another type
     */
    <T, V, B> Topic<T, V, B> topic(String name, DataType<T, V, B> type);

    /**
     * Makes a writer. On return it is matched with this participant's own readers.
     *
     * @throws IllegalArgumentException if the QoS is inconsistent; the message names the policies
     */
    <T, B> DataWriter<T, B> writer(Topic<T, ?, B> topic, Qos qos);

    /** Makes a reader, as {@link #writer} makes a writer. */
    <V> DataReader<V> reader(TopicDescription<V> topic, Qos qos);

    Publisher publisher(GroupQos qos);

    Subscriber subscriber(GroupQos qos);

    /**
     * Prepares this participant's writers and readers of a topic for their first samples, and publishes nothing. It
     * touches the memory that they will use, and has the JVM compile the path by sending the sample between two private
     * participants on loopback, with the same type, QoS and options. It takes a few seconds, and does not run an
     * {@linkplain DutyCycle#application() application's} duty cycle meanwhile.
     *
     * @param sample a typical one, of the usual size
     * @throws IllegalArgumentException if the sample is longer than {@link Limits#maxSampleLength()}
     * @throws IllegalStateException if this participant has no writer or reader of the topic
     * @throws GyreException if the private participants cannot be opened, or cannot reach each other
     */
    <T> void warmUp(Topic<T, ?, ?> topic, T sample);

    WaitSet waitSet();

    GuardCondition guardCondition();

    /** Shows that the writers whose liveliness is {@link Liveliness#MANUAL_BY_PARTICIPANT} are alive. */
    void assertLiveliness();

    /** Changes {@link ParticipantOptions#userData}, and announces it. */
    void userData(byte[] userData);

    /**
     * Runs the duty cycle once: receives, repairs and sends what is due. It never blocks, and does nothing while
     * another thread runs the cycle. A cycle's work is bounded, so a loop that polls seldom should poll until it gets 0.
     *
     * @return the amount of work done, for an idle strategy
     * @throws IllegalStateException unless the duty cycle is {@link DutyCycle#application()}
     */
    int poll();

    /**
     * Gives the calling thread the CPU and the priority of an {@link DutyCycle#application()} duty cycle. Without this
     * call they go to the thread that polls, and a second thread that polls is refused.
     *
     * @throws IllegalStateException if the duty cycle is another, or another thread has them already
     * @throws GyreException if the system refuses them
     */
    void adoptDutyCycle();

    /** What a built-in topic holds now, this participant's own entities included. */
    <D> List<D> discovered(BuiltinTopic<D> topic);

    /**
     * Tells a listener what a built-in topic holds now, and then of each change. Listeners share one thread that does
     * nothing else. One that falls behind sees only the latest state of each entity.
     */
    <D> Watch watch(BuiltinTopic<D> topic, DiscoveryListener<D> listener);

    /**
     * Asks for the type of a topic, so that a program with no generated class can read or write it. The type is that of
     * the first publisher that can tell it, or else of such a subscriber. The future waits for one to appear, until it is
     * cancelled or the participant closes. It completes on the listeners' thread.
     */
    CompletableFuture<DynamicType> lookUpType(String topicName);

    /** As above, for one endpoint. The future fails with a {@link GyreException} that says why, if that cannot tell. */
    CompletableFuture<DynamicType> lookUpType(EndpointData endpoint);

    /** The counters of datagrams, and {@link Latency#DUTY_CYCLE}. Writers and readers have their own. */
    Metrics metrics();

    /** Closes every writer and reader, and tells the peers. It always succeeds, however often it is called. */
    @Override
    void close();
}
