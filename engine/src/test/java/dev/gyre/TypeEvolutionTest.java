package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Simulation;
import dev.gyre.testing.versions.AllOpen;
import dev.gyre.testing.versions.LongKey;
import dev.gyre.testing.versions.OpenOuter;
import dev.gyre.testing.versions.Outer;
import dev.gyre.testing.versions.ShortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a reader gets from writers with other versions of its type. */
class TypeEvolutionTest {
    private static final Qos QOS = Qos.reliable().keepAll();

    @Test
    void keysWithOtherBoundsNameTheSameInstances() {
        Simulation.run(simulation -> {
            Participant subscriber = simulation.participant();
            Participant near = simulation.participant();
            Participant far = simulation.participant();
            var reader = subscriber.reader(subscriber.topic("keys", ShortKey.TYPE), QOS);
            var same = near.writer(near.topic("keys", ShortKey.TYPE), QOS);
            var wider = far.writer(far.topic("keys", LongKey.TYPE), QOS);
            simulation.advanceMillis(500);
            List<String> read = new ArrayList<>();
            Set<InstanceHandle> instances = new HashSet<>();
            var handler = new SampleHandler<ShortKey.View>() {
                @Override
                public void onSample(ShortKey.View view, SampleInfo info) {
                    read.add(view.name() + " " + info.instanceState());
                    instances.add(info.instance());
                }

                @Override
                public void onInstanceState(ShortKey.View key, SampleInfo info) {
                    onSample(key, info);
                }
            };
            Runnable take = () -> {
                simulation.advanceMillis(100);
                reader.poll(handler, 10);
            };

            var own = new ShortKey();
            own.name = "pump";
            assertThat(same.write(own)).isEqualTo(WriteResult.WRITTEN);
            take.run();
            for (String name : List.of("pump", "pump two", "pump")) {
                assertThat(wider.write(longKey(name))).isEqualTo(WriteResult.WRITTEN);
            }
            take.run();
            assertThat(wider.dispose(longKey("pump two"))).isEqualTo(WriteResult.WRITTEN);
            take.run();
            assertThat(wider.dispose(longKey("pump"))).isEqualTo(WriteResult.WRITTEN);
            take.run();

            assertThat(read).containsExactly("pump ALIVE", "pump ALIVE", "pump ALIVE", "pump NOT_ALIVE_DISPOSED");
            assertThat(instances).hasSize(1);
        });
    }

    /** The reader would take the inner struct's DHEADER for its member. */
    @Test
    void typesWithNoAnnotationMatchOnlyIfTheWritersAreAllFinalOrAllAppendable() {
        Simulation.run(simulation -> {
            Participant subscriber = simulation.participant();
            Participant publisher = simulation.participant();
            var reader = subscriber.reader(subscriber.topic("nested", Outer.TYPE), QOS);
            var writer = publisher.writer(publisher.topic("nested", OpenOuter.TYPE), QOS);
            Participant other = simulation.participant();
            var appendable = other.writer(other.topic("nested", AllOpen.TYPE), QOS);
            simulation.advanceMillis(500);

            assertThat(List.of(writer, appendable, reader))
                    .map(Endpoint::matched)
                    .containsExactly(0, 1, 1);

            for (Endpoint endpoint : List.of(writer, reader)) {
                assertThat(endpoint.status(Status.InconsistentTopic.class).lastReason())
                        .contains("Outer.inner: it is appendable in the writer and has no annotation in the reader");
            }
        });
    }

    private static LongKey longKey(String name) {
        var sample = new LongKey();
        sample.name = name;
        return sample;
    }
}
