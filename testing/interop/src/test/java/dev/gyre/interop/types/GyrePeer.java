package dev.gyre.interop.types;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.xtypes.TypeDescriptor;
import java.io.IOException;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Gyre's end of an exchange. Arguments: the representation, the byte order that it writes, and the types. */
final class GyrePeer {
    private GyrePeer() {}

    public static void main(String[] args) throws IOException {
        DataRepresentation representation = DataRepresentation.valueOf(args[0]);
        ByteOrder order = args[1].equals("BIG_ENDIAN") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        Qos qos = Qos.reliable().transientLocal().keepAll().representations(representation);
        try (Participant participant = Participant.open(ParticipantOptions.defaults())) {
            List<Runnable> comparisons = Arrays.stream(args)
                    .skip(2)
                    .map(name -> exchange(participant, SampleType.named(name), order, qos))
                    .toList();
            comparisons.forEach(Runnable::run);
            System.in.read(); // The peer may still be reading.
        }
    }

    /** Writes the samples, and returns the step that waits for the peer's and compares them. */
    private static <T, V, B> Runnable exchange(
            Participant participant, SampleType<T, V, B> samples, ByteOrder order, Qos qos) {
        DataType<T, V, B> type = new Ordered<>((CdrType<T, V, B>) samples.type(), order);
        DataReader<V> reader = participant.reader(participant.topic("peer_" + samples.name(), type), qos);
        DataWriter<T, B> writer = participant.writer(participant.topic("gyre_" + samples.name(), type), qos);
        List<T> expected = IntStream.range(0, SeededTrees.SAMPLES)
                .mapToObj(samples::sample)
                .toList();
        for (T sample : expected) {
            require(writer.write(sample) == WriteResult.WRITTEN, "could not write " + sample);
        }
        return () -> {
            Set<T> missing = new HashSet<>(expected);
            while (!missing.isEmpty()) {
                require(reader.waitForData(Duration.ofSeconds(60)), "did not get " + missing + "; " + reader.metrics());
                reader.poll(
                        (view, _) -> {
                            T received = samples.copyTo().apply(view, null);
                            require(missing.remove(received), "did not expect " + received);
                        },
                        SeededTrees.SAMPLES);
            }
            System.out.println("compared " + samples.name());
        };
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    /** A type that is written in a chosen byte order. */
    private record Ordered<T, V, B>(CdrType<T, V, B> type, ByteOrder order) implements WireType<T, V, B> {
        @Override
        public String name() {
            return type.name();
        }

        @Override
        public boolean isKeyed() {
            return type.isKeyed();
        }

        @Override
        public List<DataRepresentation> representations() {
            return type.representations();
        }

        @Override
        public SampleEncoder<T, B> newEncoder(DataRepresentation representation) {
            return type.newEncoder(representation, order);
        }

        @Override
        public SampleDecoder<V> newDecoder() {
            return type.newDecoder();
        }

        @Override
        public T copyOf(V view) {
            return type.copyOf(view);
        }

        @Override
        public TypeDescriptor descriptor() {
            return type.descriptor();
        }

        @Override
        public KeyHasher newKeyHasher() {
            return type.newKeyHasher();
        }
    }
}
