package dev.gyre.internal.bench.rivals;

import dev.gyre.DataWriter;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cli.perf.KeyedSeq;
import dev.gyre.internal.cli.perf.Payload;

/** Samples of any size, with the keyed type of {@code gyre perf} and {@code ddsperf}. */
final class KeyedSamples implements Samples<KeyedSeq, KeyedSeq.View, KeyedSeq.Builder> {
    private static final int ENCAPSULATION_LENGTH = 4;
    private static final int FIXED_LENGTH = 12;
    private static final int KEY = 0;

    private Payload payload = new Payload(false);
    private boolean touches;
    private int size;

    @Override
    public DataType<KeyedSeq, KeyedSeq.View, KeyedSeq.Builder> type() {
        return KeyedSeq.TYPE;
    }

    @Override
    public void prepare(Workload workload) {
        touches = workload.touches();
        size = workload.size();
        payload = new Payload(touches);
    }

    @Override
    public boolean write(DataWriter<KeyedSeq, KeyedSeq.Builder> writer, int number) {
        try (var loan = writer.loan(ENCAPSULATION_LENGTH + size)) {
            var baggage = loan.builder().seq(number).keyval(KEY).baggage();
            var bytes = baggage.buffer();
            if (touches) {
                bytes.setMemory(0, size - FIXED_LENGTH, (byte) number);
            }
            baggage.size(size - FIXED_LENGTH);
            return loan.publish() == WriteResult.WRITTEN;
        }
    }

    @Override
    public int read(KeyedSeq.View sample) {
        payload.read(sample);
        return sample.seq();
    }
}
