package dev.gyre.internal.monitor;

import dev.gyre.Guid;
import dev.gyre.UdpTransport;
import dev.gyre.internal.metrics.MetricsLayout;
import dev.gyre.internal.shm.file.Inspection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;

/** A copy of one metrics file's header, and of its records that are in use. */
record FileCopy(DirectBuffer header, UdpTransport transport, List<RecordCopy> records) {
    /** Empty if the owner has died, or has yet to fill the header in. */
    static Optional<FileCopy> of(Inspection file) throws IOException {
        if (!file.isOwnerAlive() || file.length() == 0) {
            return Optional.empty();
        }
        long magic = file.read(MetricsLayout.MAGIC, Long.BYTES).getLong(0);
        if (magic == 0) {
            return Optional.empty();
        }
        DirectBuffer header = file.read(0, MetricsLayout.HEADER_LENGTH);
        if (magic != MetricsLayout.MAGIC_VALUE) {
            throw new IOException("it is damaged");
        }
        if (header.getInt(MetricsLayout.VERSION) != MetricsLayout.LAYOUT_VERSION) {
            throw new IOException("another release of Gyre wrote it: look with that release");
        }
        UdpTransport transport = Stream.of(UdpTransport.values())
                .filter(each -> each.name().equals(MetricsLayout.TRANSPORT.get(header)))
                .findFirst()
                .orElseThrow(() -> new IOException("it is damaged"));
        return Optional.of(new FileCopy(header, transport, records(file)));
    }

    Guid participant() {
        return new Guid(header.getLong(MetricsLayout.GUID), header.getLong(MetricsLayout.GUID + Long.BYTES));
    }

    Guid guidOf(RecordCopy endpoint) {
        return participant().withEntityId((int) endpoint.id());
    }

    Stream<RecordCopy> records(int kind) {
        return records.stream().filter(record -> record.kind() == kind);
    }

    /** No id is used twice, so a record whose id is the same before and after the copy was one endpoint's throughout. */
    private static List<RecordCopy> records(Inspection file) throws IOException {
        List<RecordCopy> records = new ArrayList<>();
        long length = file.length();
        for (int i = 0; i < MetricsLayout.MAX_RECORDS && MetricsLayout.recordPosition(i + 1) <= length; i++) {
            long position = MetricsLayout.recordPosition(i);
            long id = idAt(file, position);
            if (id != 0) {
                var record = new RecordCopy(file.read(position, MetricsLayout.RECORD_LENGTH));
                if (idAt(file, position) == id) {
                    records.add(record);
                }
            }
        }
        return records;
    }

    private static long idAt(Inspection file, long position) throws IOException {
        return file.read(position + MetricsLayout.ID, Long.BYTES).getLong(0);
    }
}
