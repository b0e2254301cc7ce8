package dev.gyre.internal.cli.perf;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantData;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Topic;
import dev.gyre.internal.participant.LocalParticipant;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What ddsperf expects of every peer, whatever its role: a data writer, a ping writer, a pong reader, and answers to
 * its pings. It gives up on a peer that lacks any of them.
 *
 * <p>The lowest bit of a source timestamp asks for an answer.
 */
final class PerfNode {
    /** The sequence number, the key and the length of the baggage. */
    static final int MIN_SIZE = 12;
    /** The encapsulation header, which ddsperf does not count. */
    static final int HEADER_LENGTH = 4;

    static final long ANSWER_BIT = 1;
    static final int KEY = 0;

    private static final String USER_DATA_PREFIX = "DDSPerf:";
    static final int MAX_DATA_SAMPLES = 10_000;
    private static final Duration BATCH_DELAY = Duration.ofMillis(1);
    /** All peers write one instance, so at a depth of 1 they would replace each other's pings and pongs. */
    private static final int READER_DEPTH = 16;

    private final Participant participant;
    private final Payload payload;
    private final Qos qos;
    private final String topicPrefix;
    private final DataWriter<KeyedSeq, KeyedSeq.Builder> dataWriter;
    private final DataWriter<KeyedSeq, KeyedSeq.Builder> pingWriter;
    private final DataReader<KeyedSeq.View> pingReader;
    private final DataReader<KeyedSeq.View> pongReader;
    private final PongWriters pongWriters;
    private final SampleHandler<KeyedSeq.View> pingHandler = this::onPing;
    private final AtomicLong pingsAnswered = new AtomicLong();

    PerfNode(Participant participant, Reliability reliability, boolean batchesData, Payload payload) {
        this.payload = payload;
        this.participant = participant;
        // The spinning thread has pings to answer, so a full history must not make it wait.
        qos = Qos.bestEffort().reliability(reliability).ignoreLocal(true).maxBlockingTime(Duration.ZERO);
        topicPrefix = reliability == Reliability.RELIABLE ? "DDSPerfR" : "DDSPerfU";
        var pings = topic("Ping");
        var pongs = topic("Pong");
        dataWriter = participant.writer(topic("Data"), dataQos().batching(batchesData ? BATCH_DELAY : Duration.ZERO));
        LocalParticipant.expectRefusals(dataWriter);
        pingWriter = participant.writer(pings, qos);
        pingReader = participant.reader(pings, qos.keepLast(READER_DEPTH));
        pongReader = participant.reader(
                pongs, qos.keepLast(READER_DEPTH).partitions(PongWriters.partitionOf(participant.guid())));
        pongWriters = new PongWriters(participant, pongs, qos, payload);
    }

    /** What marks a participant as one of ddsperf's peers. */
    static byte[] userData(boolean hasDataReader) {
        long pid = ProcessHandle.current().pid();
        return (USER_DATA_PREFIX + (hasDataReader ? 1 : 0) + ":" + pid + ":" + hostName())
                .getBytes(StandardCharsets.UTF_8);
    }

    static boolean isPeer(ParticipantData participant) {
        return new String(participant.userData(), StandardCharsets.UTF_8).startsWith(USER_DATA_PREFIX);
    }

    Payload payload() {
        return payload;
    }

    DataWriter<KeyedSeq, KeyedSeq.Builder> dataWriter() {
        return dataWriter;
    }

    DataWriter<KeyedSeq, KeyedSeq.Builder> pingWriter() {
        return pingWriter;
    }

    DataReader<KeyedSeq.View> pingReader() {
        return pingReader;
    }

    DataReader<KeyedSeq.View> pongReader() {
        return pongReader;
    }

    DataReader<KeyedSeq.View> newDataReader() {
        return participant.reader(topic("Data"), dataQos());
    }

    long pingsAnswered() {
        return pingsAnswered.getAcquire();
    }

    boolean hasAnswered(Guid peer) {
        return pongWriters.hasAnswered(peer);
    }

    /** On the hot thread. */
    int answerPings() {
        return pingReader.poll(pingHandler, READER_DEPTH);
    }

    /** On the hot thread: answers pings, and follows the peers' coming and going. */
    int doWork() {
        return answerPings() + pongWriters.followPeers();
    }

    /** Answers a data sample that asks for it. The clear bit tells its sender not to take the pong for a ping's. */
    void answerIfAsked(KeyedSeq.View data, SampleInfo info) {
        long timestampNs = info.sourceTimestampNs();
        if ((timestampNs & ANSWER_BIT) != 0) {
            pongWriters.echo(data, info.writer(), timestampNs & ~ANSWER_BIT);
        }
    }

    private void onPing(KeyedSeq.View ping, SampleInfo info) {
        payload.read(ping);
        if (pongWriters.echo(ping, info.writer(), info.sourceTimestampNs() | ANSWER_BIT)) {
            pingsAnswered.setRelease(pingsAnswered.getPlain() + 1);
        }
    }

    private Qos dataQos() {
        return qos.keepAll().maxSamples(MAX_DATA_SAMPLES);
    }

    private Topic<KeyedSeq, KeyedSeq.View, KeyedSeq.Builder> topic(String purpose) {
        return participant.topic(topicPrefix + purpose + "KS", KeyedSeq.TYPE);
    }

    /** Not through {@code InetAddress}, which would send a query to the name server. */
    private static String hostName() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException e) {
            return Objects.requireNonNullElse(System.getenv("HOSTNAME"), "localhost");
        }
    }
}
