package dev.gyre.exhaustion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DiscoveryListener;
import dev.gyre.Endpoint;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The heap runs out at random points in discovery's work, while participants and endpoints come and go. */
class InterruptedDiscoveryTest {
    private static final Logger LOGGER = Logger.getLogger("dev.gyre");
    private static final ClassLoader LOADER = new FailingAllocations(
            "dev\\.gyre\\.internal\\.(discovery|status|runtime|rtps|shm\\.link|shm\\.ring)\\..*");

    @BeforeAll
    static void silenceTheLog() {
        LOGGER.setLevel(Level.OFF);
    }

    @AfterAll
    static void restoreTheLog() {
        LOGGER.setLevel(null);
    }

    static LongStream seeds() {
        return Simulation.seeds(25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyoneEndsUpKnowingWhatThereIs(long seed) throws ReflectiveOperationException {
        var scenario = (LongConsumer)
                LOADER.loadClass(Scenario.class.getName()).getConstructor().newInstance();
        try {
            scenario.accept(seed);
        } finally {
            FailingAllocations.failWhen(() -> false);
        }
    }

    public static final class Scenario implements LongConsumer {
        @Override
        public void accept(long seed) {
            for (Medium medium : Medium.values()) {
                try {
                    Simulation.runOver(medium, seed, simulation -> new Domain(simulation).run());
                } catch (AssertionError e) {
                    // The simulation ends by checking that the data agent has met no error, and here it is meant to.
                    if (!e.getMessage().contains("[errors in the data agent]")) {
                        throw e;
                    }
                }
            }
        }
    }

    private static final class Domain {
        private static final int STEPS = 25;
        private static final int ALLOCATIONS_PER_FAILURE = 300;
        private static final Qos QOS = Qos.reliable().keepAll();

        private final List<Member> members = new ArrayList<>();
        private final Simulation simulation;
        private final RandomGenerator random;
        private int failures;

        Domain(Simulation simulation) {
            this.simulation = simulation;
            this.random = simulation.random();
        }

        void run() {
            FailingAllocations.failWhen(this::failsNow);
            for (int i = 0; i < STEPS; i++) {
                change();
                simulation.advanceMillis(random.nextInt(100));
            }
            FailingAllocations.failWhen(() -> false);
            simulation.advance(Duration.ofSeconds(15));

            assertThat(failures).isPositive();
            checkKnowledge();
            checkDelivery();
        }

        private boolean failsNow() {
            boolean fails = random.nextInt(ALLOCATIONS_PER_FAILURE) == 0
                    && StackWalker.getInstance()
                            .walk(frames -> frames.map(StackWalker.StackFrame::getMethodName)
                                    .anyMatch("doWork"::equals));
            failures += fails ? 1 : 0;
            return fails;
        }

        private void change() {
            int action = random.nextInt(10);
            if (members.size() < 2 || action == 0) {
                members.add(new Member(simulation.participant()));
                return;
            }
            Member member = members.get(random.nextInt(members.size()));
            if (action == 1) {
                members.remove(member);
                member.participant.close();
            } else if (action < 4 && !member.endpoints().isEmpty()) {
                Endpoint endpoint =
                        member.endpoints().get(random.nextInt(member.endpoints().size()));
                member.writers.remove(endpoint);
                member.readers.remove(endpoint);
                endpoint.close();
            } else if (random.nextBoolean()) {
                member.writers.add(Readings.writer(member.participant, QOS));
            } else {
                member.readers.add(Readings.reader(member.participant, QOS));
            }
        }

        private void checkKnowledge() {
            List<Guid> writers = writers().stream().map(Endpoint::guid).toList();
            List<Guid> readers = readers().stream().map(Endpoint::guid).toList();
            for (Member member : members) {
                assertThat(member.participant.discovered(BuiltinTopic.PARTICIPANT))
                        .hasSameSizeAs(members);
                assertThat(member.watchedWriters).containsExactlyInAnyOrderElementsOf(writers);
                assertThat(member.participant.discovered(BuiltinTopic.SUBSCRIPTION))
                        .map(EndpointData::guid)
                        .containsExactlyInAnyOrderElementsOf(readers);
                member.writers.forEach(writer -> checkMatches(writer, readers));
                member.readers.forEach(reader -> checkMatches(reader, writers));
            }
        }

        private static void checkMatches(Endpoint endpoint, List<Guid> counterparts) {
            assertThat(endpoint.paths().keySet()).containsExactlyInAnyOrderElementsOf(counterparts);
            assertThat(endpoint.status(Status.Matched.class).current()).isEqualTo(counterparts.size());
        }

        private void checkDelivery() {
            writers().forEach(writer -> Readings.write(writer, 0, 1));
            writers().forEach(Readings::awaitAcknowledgments);
            readers().forEach(reader -> assertThat(Readings.takeAll(reader)).hasSameSizeAs(writers()));
        }

        private List<DataWriter<Reading, ?>> writers() {
            return members.stream().flatMap(member -> member.writers.stream()).toList();
        }

        private List<DataReader<Reading.View>> readers() {
            return members.stream().flatMap(member -> member.readers.stream()).toList();
        }
    }

    private static final class Member implements DiscoveryListener<EndpointData> {
        final List<DataWriter<Reading, ?>> writers = new ArrayList<>();
        final List<DataReader<Reading.View>> readers = new ArrayList<>();
        final Set<Guid> watchedWriters = new HashSet<>();
        final Participant participant;

        Member(Participant participant) {
            this.participant = participant;
            participant.watch(BuiltinTopic.PUBLICATION, this);
        }

        List<Endpoint> endpoints() {
            return Stream.<Endpoint>concat(writers.stream(), readers.stream()).toList();
        }

        @Override
        public void onDiscovered(EndpointData writer) {
            watchedWriters.add(writer.guid());
        }

        @Override
        public void onLost(EndpointData writer) {
            watchedWriters.remove(writer.guid());
        }
    }
}
