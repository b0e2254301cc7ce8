package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.interop.behaviour.Peers.Ends;
import dev.gyre.interop.behaviour.Peers.Pair;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Disposal and unregistration, for each extensibility, with keys that are their own hash and keys hashed by MD5. */
@Execution(ExecutionMode.CONCURRENT)
class InstancesIT {
    private static final Qos QOS = Qos.reliable().keepAll();
    private static final String BYSTANDER = "99";

    /** The hash of 0 is all zeros. Serialized, the first name fits in the 16 bytes of a hash, and the second does not. */
    private static final List<Instance> INSTANCES = List.of(
            new Instance(Topic.numbered("zero"), "0"),
            new Instance(Topic.numbered("number"), "16909060"),
            new Instance(Topic.grouped("grouped"), "7"),
            new Instance(Topic.named("short_name"), "ab"),
            new Instance(Topic.named("long_name"), "a-name-that-is-longer-than-a-hash"),
            new Instance(new Topic("appendable_number", "AppendableNumbered"), "7"),
            new Instance(new Topic("appendable_name", "AppendableNamed"), "ab"),
            new Instance(new Topic("mutable_number", "MutableNumbered"), "7"),
            new Instance(new Topic("mutable_name", "MutableNamed"), "a-name-that-is-longer-than-a-hash"),
            new Instance(new Topic("reordered", "ReorderedGrouped"), "7"));

    @RegisterExtension
    final Peers peers = new Peers();

    private record Instance(Topic topic, String key) {}

    @InEachDirection
    void aDisposedInstanceIsReportedAndCanComeBack(Direction direction) {
        assertEndsAndComesBack(direction, QOS, Writer::dispose, "disposed");
    }

    @InEachDirection
    void anUnregisteredInstanceHasNoWriters(Direction direction) {
        assertEndsAndComesBack(direction, QOS.autodispose(false), Writer::unregister, "no-writers");
    }

    @InEachDirection
    void autodisposeDisposesAnUnregisteredInstance(Direction direction) {
        assertEndsAndComesBack(direction, QOS.autodispose(true), Writer::unregister, "disposed");
    }

    /** Only Gyre sends disposals then. Cyclone leaves it to its own readers, and Fast DDS does nothing. */
    @InEachDirection
    void deletingAWriterWithAutodispose(Direction direction) {
        assertDeletion(direction, true, direction.writing == Vendor.GYRE ? "disposed" : "no-writers");
    }

    @InEachDirection
    void deletingAWriterWithoutAutodispose(Direction direction) {
        assertDeletion(direction, false, "no-writers");
    }

    /** From Fast DDS the late reader gets a bare hash, of a key that it has never seen. */
    @InEachDirection
    void aLateReaderGetsPastADisposedInstance(Direction direction) {
        Ends ends = peers.start(direction);
        Peer latecomer = peers.start(direction.reading);
        for (Instance instance : INSTANCES) {
            Pair early = ends.match(
                    instance.topic(), suited(direction, QOS.transientLocal().keepLast(1)), QOS);
            write(early, new Sample(instance.key(), 1));
            early.writer().dispose(instance.key());
            write(early, new Sample(BYSTANDER, 2));

            Reader late = latecomer.reader(instance.topic(), QOS.transientLocal());
            late.await(new Sample(BYSTANDER, 2));
            assertThat(late.samples()).containsExactly(new Sample(BYSTANDER, 2));
        }
    }

    private void assertEndsAndComesBack(Direction direction, Qos qos, BiConsumer<Writer, String> end, String state) {
        Ends ends = peers.start(direction);
        for (Instance instance : INSTANCES) {
            Pair pair = ends.match(instance.topic(), suited(direction, qos));
            String ended = state + " " + instance.key();
            write(pair, new Sample(instance.key(), 1));
            write(pair, new Sample(BYSTANDER, 2));

            end.accept(pair.writer(), instance.key());
            pair.reader().await(ended);
            write(pair, new Sample(instance.key(), 3));
            assertThat(pair.reader().instanceStates()).containsOnly(ended);
        }
    }

    private void assertDeletion(Direction direction, boolean autodispose, String state) {
        Ends ends = peers.start(direction);
        for (Instance instance : INSTANCES) {
            Pair pair = ends.match(instance.topic(), suited(direction, QOS.autodispose(autodispose)));
            write(pair, new Sample(instance.key(), 1));

            pair.writer().delete();

            pair.reader().await("matched 0");
            if (direction.reading == Vendor.FAST_DDS && !autodispose) {
                // Fast DDS 2.9 makes no sample for a writer that has gone, even one of its own.
                assertThat(pair.reader().instanceStates()).isEmpty();
            } else {
                pair.reader().await(state + " " + instance.key());
                assertThat(pair.reader().instanceStates()).containsOnly(state + " " + instance.key());
            }
        }
    }

    /** Fast DDS 2.9 has no XCDR2, which Gyre would choose for a type that is not final. */
    private static Qos suited(Direction direction, Qos qos) {
        return direction.reading == Vendor.FAST_DDS ? qos.representations(DataRepresentation.XCDR1) : qos;
    }

    /** Waits for the sample, because a change of state that finds one untaken is not reported by itself. */
    private static void write(Pair pair, Sample sample) {
        pair.writer().write(sample);
        pair.reader().await(sample);
    }
}
