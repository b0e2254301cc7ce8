package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Qos;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other vendors match whatever the type hashes are. Gyre's refusal must cost their other matches nothing. */
@Execution(ExecutionMode.CONCURRENT)
class TypeHashIT {
    private static final String OLD = "typehash=RIHS01_" + "a".repeat(64) + ";";
    private static final String NEW = "typehash=RIHS01_" + "b".repeat(64) + ";";
    private static final Topic TOPIC = Topic.numbered("commands");
    private static final Qos LOSSLESS = Qos.reliable().keepAll();

    @RegisterExtension
    final Peers peers = new Peers();

    /** It writes more samples than Fast DDS keeps of an instance, and more bytes than Cyclone leaves unacknowledged. */
    @ParameterizedTest
    @EnumSource(names = {"CYCLONE", "FAST_DDS"})
    void aWriterThatGyreRefusesGoesOnServingItsOtherReaders(Vendor vendor) {
        Writer writer = peers.startWithUserData(vendor, OLD).writer(TOPIC, LOSSLESS);
        Reader refusing = peers.startWithUserData(Vendor.GYRE, NEW).reader(TOPIC, LOSSLESS);
        Reader agreeing = peers.startWithUserData(Vendor.GYRE, OLD).reader(TOPIC, LOSSLESS);
        writer.await("matched 2");
        agreeing.await("matched 1");
        refusing.await("a refusal", () -> refusing.count(Counter.INCOMPATIBLE_PEERS) == 1);

        int samples = 600;
        for (int value = 1; value <= samples; value++) {
            writer.write(new Sample("1", value, value % 100 == 1 ? 200_000 : 2000));
        }

        agreeing.await(new Sample("1", samples, 2000));
        assertThat(agreeing.samples()).hasSize(samples);
        assertThat(refusing.samples()).isEmpty();
        assertThat(refusing.events()).doesNotContain("matched 1");
    }

    @ParameterizedTest
    @EnumSource(names = {"CYCLONE", "FAST_DDS"})
    void aReaderThatGyreRefusesGetsNothingFromItAndAllFromAnother(Vendor vendor) {
        Reader reader = peers.startWithUserData(vendor, OLD).reader(TOPIC, LOSSLESS);
        Writer refusing = peers.startWithUserData(Vendor.GYRE, NEW).writer(TOPIC, LOSSLESS);
        Writer agreeing = peers.startWithUserData(Vendor.GYRE, OLD).writer(TOPIC, LOSSLESS);
        reader.await("matched 2");
        agreeing.await("matched 1");
        refusing.await("a refusal", () -> refusing.count(Counter.INCOMPATIBLE_PEERS) == 1);

        refusing.write(new Sample("1", 1));
        assertThat(refusing.count(Counter.SAMPLES_WRITTEN)).isOne();
        var wanted = new Sample("1", 2);
        agreeing.write(wanted);

        reader.await(wanted);
        assertThat(reader.samples()).containsExactly(wanted);
    }
}
