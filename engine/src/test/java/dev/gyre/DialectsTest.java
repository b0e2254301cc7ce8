package dev.gyre;

import static dev.gyre.internal.codec.Rtps.VENDOR_CYCLONE;
import static dev.gyre.internal.codec.Rtps.VENDOR_FAST_DDS;
import static dev.gyre.internal.codec.Rtps.VENDOR_GYRE;
import static dev.gyre.internal.codec.Rtps.VENDOR_OPENDDS;
import static dev.gyre.testing.ScriptedPeer.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.observer.RawType;
import dev.gyre.testing.Gain;
import dev.gyre.testing.Hue;
import dev.gyre.testing.Hues;
import dev.gyre.testing.Initial;
import dev.gyre.testing.Label;
import dev.gyre.testing.LaterGain;
import dev.gyre.testing.LaterLabel;
import dev.gyre.testing.LaterTallied;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.Tallied;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Bytes that are one value from one vendor, and from another vendor another value of another version of the type. */
class DialectsTest {
    private static final String LABEL = "00090000 0c000000 04000000 61006200 63006400";
    private static final String TALLIED = "00090000 08000000 04000000 07000000";

    @Test
    void aWideStringEndsWhereItsVendorEndsIt() {
        assertThat(received(Label.TYPE, VENDOR_CYCLONE, LABEL).s).isEqualTo("ab");
        assertThat(received(Label.TYPE, VENDOR_FAST_DDS, LABEL).s).isEqualTo("abcd");
        assertThat(received(LaterLabel.TYPE, VENDOR_CYCLONE, LABEL).more).isEqualTo(0x0064_0063);
        assertThat(received(LaterLabel.TYPE, VENDOR_FAST_DDS, LABEL).s).isEqualTo("abcd");
        assertThat(received(Label.TYPE, VENDOR_FAST_DDS, "00090000 10000000 04000000 61006200 63006400 03000000").s)
                .isEqualTo("abcd");

        String initial = "00010000 02000000 01000000 66000400 61006300 06000000 00000000";
        assertThat(received(
                                Initial.TYPE,
                                VENDOR_CYCLONE,
                                "00010000 02000000 02000000 66000400 00000000 00000000 00000440")
                        .d)
                .isEqualTo(2.5);
        assertThat(receivedAll(Initial.TYPE, VENDOR_FAST_DDS, initial))
                .as("Fast CDR 1 and 2 cannot be told apart")
                .isEmpty();
    }

    @Test
    void aNumberAfterAnOptionalMemberIsAlignedAsItsVendorAlignsIt() {
        assertThat(received(Gain.TYPE, VENDOR_CYCLONE, "00010000 00000400 01000000 00000000 00000440 03000000").b)
                .isEqualTo(2.5);
        assertThat(received(LaterGain.TYPE, VENDOR_FAST_DDS, "00010000 00000400 01000000 00000000 00000000 00000440").b)
                .isEqualTo(2.5);
    }

    @Test
    void aNestedTypeWithoutAnnotationHasItsVendorsDefault() {
        assertThat(received(Tallied.TYPE, VENDOR_CYCLONE, TALLIED).tally.n).isEqualTo(4);
        for (int vendor : List.of(VENDOR_FAST_DDS, VENDOR_OPENDDS)) {
            assertThat(received(Tallied.TYPE, vendor, TALLIED).tally.n).isEqualTo(7);
            assertThat(received(Tallied.TYPE, vendor, "00090000 0c000000 04000000 07000000 09000000").tally.n)
                    .isEqualTo(7);
            assertThat(received(Tallied.TYPE, vendor, "00090000 04000000 07000000").tally.n)
                    .as("from a peer that was built with the other default")
                    .isEqualTo(7);
        }
    }

    @Test
    void enumsHaveTheHeaderThatTheirVendorGivesThem() {
        String payload = "00090000 14000000 04000000 00000000 01000000 02000000 01000000";
        assertThat(received(Hues.TYPE, VENDOR_CYCLONE, payload).hues).isEmpty();
        assertThat(received(Hues.TYPE, VENDOR_FAST_DDS, payload).hues)
                .containsExactly(Hue.RED, Hue.GREEN, Hue.BLUE, Hue.GREEN);
    }

    @Test
    void gyresLaterVersionOfATypeIsNotTakenForAnotherVendors() {
        var label = new LaterLabel();
        label.s = "ab";
        label.more = 0x0064_0063;
        assertThat(received(Label.TYPE, VENDOR_GYRE, encoded(LaterLabel.TYPE, label)).s)
                .isEqualTo("ab");

        var tallied = new LaterTallied();
        tallied.tally.n = 4;
        tallied.more = 7;
        assertThat(received(Tallied.TYPE, VENDOR_GYRE, encoded(LaterTallied.TYPE, tallied)).tally.n)
                .isEqualTo(4);
    }

    @Test
    void aPayloadThatGyrePassesOnKeepsItsVendor() {
        String observed = HexFormat.of()
                .formatHex(
                        received(RawType.of(Label.TYPE), VENDOR_CYCLONE, LABEL).byteArray());
        assertThat(received(Label.TYPE, VENDOR_GYRE, observed).s).isEqualTo("ab");
        assertThat(received(Label.TYPE, VENDOR_GYRE, LABEL).s).isEqualTo("abcd");
    }

    private static <T> String encoded(DataType<T, ?, ?> type, T sample) {
        var encoder = WireType.of(type).newEncoder(DataRepresentation.XCDR2);
        byte[] payload = new byte[encoder.sizeOf(sample)];
        encoder.encode(sample, new UnsafeBuffer(payload), 0, payload.length);
        return HexFormat.of().formatHex(payload);
    }

    private static <T, V> T received(DataType<T, V, ?> type, int vendorId, String payload) {
        List<T> samples = receivedAll(type, vendorId, payload);
        assertThat(samples).hasSize(1);
        return samples.getFirst();
    }

    private static <T, V> List<T> receivedAll(DataType<T, V, ?> type, int vendorId, String payload) {
        List<T> samples = new ArrayList<>();
        byte[] bytes = HexFormat.of().parseHex(payload.replace(" ", ""));
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var reader = participant.reader(participant.topic(Readings.TOPIC, type), Qos.bestEffort());
            var peer = new ScriptedPeer(simulation, vendorId);
            peer.announce(_ -> {});
            peer.announceEndpoint(WRITER, type.name(), _ -> {});
            assertThat(reader.matched()).isOne();
            peer.send(message -> ScriptedPeer.data(message, WRITER, 1, bytes));
            samples.clear();
            reader.poll((view, _) -> samples.add(type.copyOf(view)), 1);
        });
        return samples;
    }
}
