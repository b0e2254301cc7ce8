package dev.gyre.internal.shm.file;

import static dev.gyre.internal.metrics.MetricsLayout.HEADER_LENGTH;
import static dev.gyre.internal.metrics.MetricsLayout.MAX_RECORDS;
import static dev.gyre.internal.metrics.MetricsLayout.RECORD_LENGTH;

import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.metrics.MetricsLayout;
import dev.gyre.internal.metrics.MetricsRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Queue;
import org.agrona.concurrent.UnsafeBuffer;

/** A participant's metrics file. It grows to the most records that were open at once, and has every page from then on. */
public final class OwnMetrics implements MetricsFile {
    private static final int RECORDS_PER_EXTENSION = 8;

    private final Queue<UnsafeBuffer> freeRecords = new ArrayDeque<>();
    private final IdentityHashMap<UnsafeBuffer, MetricsRecord> openRecords = new IdentityHashMap<>();
    private final Path path;
    private final SharedFile file;
    private final UnsafeBuffer header;

    /** A participant that shares samples sweeps the directory for their sake. */
    private final Runnable sweep;

    private int records;
    private boolean hasWarned;
    private boolean isClosed;

    private OwnMetrics(Path path, SharedFile file, Runnable sweep) throws SharedFile.Failure {
        this.path = path;
        this.file = file;
        this.sweep = sweep;
        this.header = extend(0, HEADER_LENGTH);
    }

    /** Where no file can be made, the participant goes unseen. */
    public static MetricsFile open(ParticipantOptions options, Guid participant, UdpTransport transport, int dataPort) {
        Path directory = options.sharedMemoryDirectory().toAbsolutePath();
        if (Linux.unavailableReason().isPresent() || !Files.isDirectory(directory)) {
            return PRIVATE;
        }
        Runnable sweep = options.sharedMemory() ? () -> {} : () -> Names.sweep(directory);
        sweep.run();
        try {
            long pidNamespace = pidNamespace();
            OwnMetrics metrics = create(Names.ofMetrics(directory, participant), Access.of(options), sweep);
            UnsafeBuffer header = metrics.header;
            header.putInt(MetricsLayout.VERSION, MetricsLayout.LAYOUT_VERSION);
            header.putInt(MetricsLayout.DOMAIN, options.domain());
            header.putLong(MetricsLayout.PID, ProcessHandle.current().pid());
            header.putLong(MetricsLayout.PID_NAMESPACE, pidNamespace);
            header.putLong(MetricsLayout.GUID, participant.high());
            header.putLong(MetricsLayout.GUID + Long.BYTES, participant.low());
            header.putInt(MetricsLayout.DATA_PORT, dataPort);
            MetricsLayout.TRANSPORT.put(header, transport.name());
            MetricsLayout.COMMAND.put(header, command());
            header.putLongRelease(MetricsLayout.MAGIC, MetricsLayout.MAGIC_VALUE);
            return metrics;
        } catch (SharedFile.Failure | IOException | GyreException e) {
            Log.warning("gyre top will not see this participant: " + e.getMessage());
            return PRIVATE;
        }
    }

    /** Two processes mean the same by a pid only if this is the same for both. */
    public static long pidNamespace() throws IOException {
        return (long) Files.getAttribute(Path.of("/proc/self/ns/pid"), "unix:ino");
    }

    @Override
    public synchronized MetricsRecord add(Subject subject) {
        if (isClosed || (freeRecords.isEmpty() && !grow())) {
            countUnseen(1);
            return MetricsRecord.unseen(() -> countUnseen(-1));
        }
        UnsafeBuffer record = freeRecords.remove();
        record.setMemory(0, RECORD_LENGTH, (byte) 0);
        record.putInt(MetricsLayout.KIND, subject.kind());
        record.putInt(MetricsLayout.FLAGS, subject.flags());
        record.putInt(MetricsLayout.CAPACITY, subject.capacity());
        MetricsLayout.TOPIC.put(record, subject.topic());
        MetricsLayout.TYPE.put(record, subject.type());
        record.putLongRelease(MetricsLayout.ID, subject.id());
        var added = new MetricsRecord(record.addressOffset(), this, () -> free(record));
        openRecords.put(record, added);
        return added;
    }

    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            Names.remove(path);
            openRecords.values().forEach(MetricsRecord::close);
            file.closeUnder(this);
            sweep.run();
        }
    }

    private static OwnMetrics create(Path path, Access access, Runnable sweep) throws SharedFile.Failure, IOException {
        SharedFile file = Names.create(path);
        try {
            access.grant(file);
            return new OwnMetrics(path, file, sweep);
        } catch (SharedFile.Failure | IOException e) {
            Names.remove(path);
            file.close();
            throw e;
        }
    }

    /** The main class or jar, without its package or directory, and its arguments. */
    private static String command() {
        return System.getProperty("sun.java.command", "")
                .replaceFirst("^\\S*/", "")
                .replaceFirst("^([a-z]\\w*\\.)+(?=[A-Z])", "");
    }

    private boolean grow() {
        try {
            if (records == MAX_RECORDS) {
                throw new IOException(path + " is as long as it can be");
            }
            UnsafeBuffer added = extend(MetricsLayout.recordPosition(records), RECORDS_PER_EXTENSION * RECORD_LENGTH);
            for (int offset = 0; offset < added.capacity(); offset += RECORD_LENGTH) {
                freeRecords.add(new UnsafeBuffer(added, offset, RECORD_LENGTH));
                records++;
            }
            return true;
        } catch (SharedFile.Failure | IOException e) {
            if (!hasWarned) {
                hasWarned = true;
                Log.warning("gyre top will not see all of this participant: " + e.getMessage());
            }
            return false;
        }
    }

    private UnsafeBuffer extend(long position, int length) throws SharedFile.Failure {
        file.reserve(position, length);
        return new UnsafeBuffer(file.map(position, length, true), length);
    }

    private synchronized void free(UnsafeBuffer record) {
        if (!isClosed) {
            openRecords.remove(record);
            freeRecords.add(record);
        }
    }

    private synchronized void countUnseen(int change) {
        header.getAndAddLong(MetricsLayout.UNSEEN, change);
    }
}
