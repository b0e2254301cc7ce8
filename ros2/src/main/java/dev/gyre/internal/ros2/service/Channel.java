package dev.gyre.internal.ros2.service;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.participant.WriterRetention;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.internal.rtps.ReaderProgress;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The writer and the reader of a client or of a server, and their peers. The owner's lock guards it.
 *
 * <p>History takes no part in matching, so both keep all, whatever the QoS says: ROS's depth of 10 would lose calls that
 * come in a burst. The writer has no limit, because a limit would be shared among its readers. The owner bounds what
 * each reader has outstanding, and withdraws a sample when the reader that it was for has it.
 */
final class Channel {
    /** In place of a sequence number. */
    static final long NOT_WRITTEN = 0;

    /** Few, since a full reader's writers take turns, but what is in it is taken in the order of arrival. */
    private static final int READER_SAMPLES = 1000;

    final DataWriter<DirectBuffer, ?> writer;
    final DataReader<DirectBuffer> reader;

    private final WriteOptions options = new WriteOptions();
    private final UnsafeBuffer scratch = new UnsafeBuffer(new byte[Dialect.IDENTITY_LENGTH]);
    private final Endpoints endpoints;
    private final WriterRetention retention;
    private final MatchedPeers readers;
    private final MatchedPeers writers;
    private long peersVersion;
    private long lastNumber;

    Channel(Endpoints endpoints, Pairing role, String name, ServiceType<?, ?> type, Qos qos) {
        this.endpoints = endpoints;
        Participant participant = endpoints.participant();
        Qos marked = ControlFrames.askFor(role.mark(qos, participant.guid()));
        Qos ofReader = keepingAll(marked, READER_SAMPLES);
        Qos ofWriter =
                keepingAll(marked, Qos.MAX_LIMIT).maxBytes(Long.MAX_VALUE).maxBlockingTime(Duration.ZERO);
        // The endpoint for replies comes first, so that it is known by the time that a request can pass.
        if (role == Pairing.CLIENT) {
            reader = endpoints.payloadReader(DdsNames.REPLY.of(name), type.response(), ofReader);
            writer = endpoints.payloadWriter(DdsNames.REQUEST.of(name), type.request(), ofWriter);
        } else {
            writer = endpoints.payloadWriter(DdsNames.REPLY.of(name), type.response(), ofWriter);
            reader = endpoints.payloadReader(DdsNames.REQUEST.of(name), type.request(), ofReader);
        }
        retention = new WriterRetention(writer);
        readers = new MatchedPeers(writer, participant);
        writers = new MatchedPeers(reader, participant);
    }

    /** Brings the peers up to date, and returns a number that changes when they do. */
    long refreshPeers() {
        boolean haveReadersChanged = readers.refresh();
        if (writers.refresh() || haveReadersChanged) {
            peersVersion++;
        }
        return peersVersion;
    }

    Collection<EndpointData> matchedReaders() {
        return readers.byGuid().values();
    }

    Collection<EndpointData> matchedWriters() {
        return writers.byGuid().values();
    }

    @Nullable
    EndpointData matchedWriter(Guid guid) {
        return writers.byGuid().get(guid);
    }

    /** The sequence number that the next sample gets. */
    long nextNumber() {
        return lastNumber + 1;
    }

    /**
     * Returns the sample's sequence number, or {@link #NOT_WRITTEN} if the writer is closed or full.
     *
     * @throws IllegalArgumentException if the sample is too long
     */
    long write(Dialect dialect, Frame frame, Set<Guid> audience) {
        try {
            WriteResult result = dialect.write(writer, frame, options.clear().audience(audience), scratch);
            return result == WriteResult.WRITTEN ? ++lastNumber : NOT_WRITTEN;
        } catch (IllegalStateException e) {
            if (writer.isClosed()) {
                return NOT_WRITTEN;
            }
            throw e;
        }
    }

    /** Null if the reader is not matched. */
    @Nullable
    ReaderProgress progressOf(Guid peer) {
        return retention.progressOf(peer);
    }

    void askForAcknowledgments() {
        retention.askForAcknowledgments();
    }

    void withdraw(long number) {
        retention.withdraw(number);
    }

    boolean isClosed() {
        return writer.isClosed();
    }

    /** The reader stays while the writer lingers, or peers would give up on what is still on its way. */
    void close() {
        endpoints.closeTogether(List.of(writer, reader));
    }

    private static Qos keepingAll(Qos qos, int samples) {
        return qos.keepAll().maxSamples(samples).maxSamplesPerInstance(samples);
    }
}
