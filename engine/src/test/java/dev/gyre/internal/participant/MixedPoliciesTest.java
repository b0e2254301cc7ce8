package dev.gyre.internal.participant;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reading;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.DestinationOrder;
import dev.gyre.GroupQos;
import dev.gyre.InstanceState;
import dev.gyre.Liveliness;
import dev.gyre.Ownership;
import dev.gyre.Participant;
import dev.gyre.Presentation;
import dev.gyre.Publisher;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Selector;
import dev.gyre.WriteResult;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random policies and random calls on a faulty network: every sample is accounted for, and all memory comes back. */
class MixedPoliciesTest {
    private static final List<Counter> FATES = List.of(
            Counter.SAMPLES_TAKEN,
            Counter.SAMPLES_REPLACED,
            Counter.SAMPLES_FILTERED,
            Counter.SAMPLES_OVERRULED,
            Counter.SAMPLES_EXPIRED,
            Counter.SAMPLES_REJECTED);

    static LongStream seeds() {
        return Simulation.seeds(100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachSampleMeetsOneFate(long seed) {
        Simulation.run(seed, simulation -> {
            RandomGenerator random = simulation.random();
            Qos shared = sharedQos(random);
            var scope = any(Presentation.Scope.values(), random);
            GroupQos group = GroupQos.defaults()
                    .presentation(new Presentation(scope, random.nextBoolean(), random.nextBoolean()));
            Participant from = simulation.participant();
            Participant to = simulation.participant();
            Publisher publisher = from.publisher(group);
            var writers = IntStream.range(0, 2)
                    .mapToObj(i -> publisher.writer(
                            from.topic(Readings.TOPIC, Reading.TYPE),
                            shared.keepAll().ownershipStrength(i)))
                    .toList();
            var reader = to.subscriber(group).reader(to.topic(Readings.TOPIC, Reading.TYPE), readerQos(shared, random));
            writers.forEach(writer -> awaitMatch(writer, 1));
            simulation.faults(Faults.random(random));

            var order = new InOrder();
            long written = 0;
            for (int step = 0; step < 300; step++) {
                boolean isSet = group.presentation().coherentAccess() && random.nextBoolean();
                if (isSet) {
                    publisher.beginCoherentChanges();
                }
                for (int i = random.nextInt(4); i > 0; i--) {
                    written += change(writers.get(random.nextInt(2)), random, written);
                }
                if (isSet) {
                    publisher.endCoherentChanges();
                }
                switch (random.nextInt(8)) {
                    case 0 -> reader.poll(order, random.nextInt(5));
                    case 1 -> reader.take(Selector.all().instanceStates(InstanceState.ALIVE), order, 3);
                    case 2 -> reader.take(Selector.all(), order, random.nextInt(9));
                    default -> simulation.advanceMillis(random.nextInt(5));
                }
            }
            simulation.faults(Faults.NONE);
            for (int step = 0; step < 1000; step++) {
                simulation.advanceMillis(10);
                reader.poll(order, Integer.MAX_VALUE);
            }

            assertThat(FATES.stream().mapToLong(reader.metrics()::count).sum()).isEqualTo(written);
            from.close();
            simulation.advanceMillis(500);
            reader.poll(order, Integer.MAX_VALUE);
            assertThat(order.alive).as("instances that were never seen to die").isEmpty();
            to.close();
            assertThat(Stream.concat(writers.stream(), Stream.of(reader)))
                    .allMatch(endpoint -> ((AbstractEndpoint) endpoint).pool.isFreed());
        });
    }

    private static Qos sharedQos(RandomGenerator random) {
        return Qos.reliable()
                .autodispose(random.nextBoolean())
                .ownership(any(Ownership.values(), random))
                .destinationOrder(any(DestinationOrder.values(), random))
                .deadline(random.nextBoolean() ? Qos.INFINITE : ofMillis(30))
                .liveliness(any(Liveliness.values(), random), random.nextBoolean() ? Qos.INFINITE : ofMillis(40));
    }

    private static Qos readerQos(Qos shared, RandomGenerator random) {
        Qos qos = random.nextBoolean()
                ? shared.keepAll().maxSamplesPerInstance(1 + random.nextInt(8))
                : shared.keepLast(1 + random.nextInt(3));
        return (random.nextBoolean() ? qos : qos.maxSamples(8))
                .maxInstances(random.nextBoolean() ? 4 : 100)
                .minimumSeparation(ofMillis(random.nextBoolean() ? 0 : 10));
    }

    private static <E> E any(E[] choices, RandomGenerator random) {
        return choices[random.nextInt(choices.length)];
    }

    /** Returns the samples written. */
    private static int change(DataWriter<Reading, ?> writer, RandomGenerator random, long value) {
        Reading sample = reading(random.nextInt(8), value, 0);
        switch (random.nextInt(6)) {
            case 0 -> assertThat(writer.dispose(sample)).isEqualTo(WriteResult.WRITTEN);
            case 1 -> assertThat(writer.unregister(sample)).isEqualTo(WriteResult.WRITTEN);
            default -> {
                assertThat(writer.write(sample)).isEqualTo(WriteResult.WRITTEN);
                return 1;
            }
        }
        return 0;
    }

    /** Checks each writer's order within each instance, and follows which instances seem alive. */
    private static final class InOrder implements SampleHandler<Reading.View> {
        final Set<Integer> alive = new HashSet<>();
        private final Map<List<Object>, Long> last = new HashMap<>();

        @Override
        public void onSample(Reading.View view, SampleInfo info) {
            Long before = last.put(List.of(info.writer(), view.sensor()), view.value());
            assertThat(view.value()).isGreaterThan(before == null ? -1 : before);
            alive.add(view.sensor());
        }

        @Override
        public void onInstanceState(Reading.View key, SampleInfo info) {
            alive.remove(key.sensor());
        }
    }
}
