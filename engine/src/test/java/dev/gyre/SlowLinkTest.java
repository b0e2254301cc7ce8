package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Finding.Code;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Flow;
import dev.gyre.testing.Flow.Sink;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Readings;
import dev.gyre.testing.SimulatedLink;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A robot that offers a laptop four times what the link between them carries. Times are the simulation's. */
class SlowLinkTest {
    private static final double MEGABITS = 20;
    private static final Duration DELAY = Duration.ofMillis(10);
    private static final int FRAME_LENGTH = 300_000;
    private static final int FRAME_PERIOD_MS = 30;
    private static final int SETTLING_MS = 2000;
    private static final int MEASURED_MS = 8000;

    private static final Qos EVERY_FRAME = Qos.reliable().keepAll().maxSamples(10);
    private static final Qos SENSOR_DATA = Qos.bestEffort().keepLast(5);

    enum Bottleneck {
        OWN_INTERFACE,
        DEEP_QUEUE,
        SHALLOW_QUEUE;

        SimulatedLink link() {
            return switch (this) {
                case OWN_INTERFACE -> SimulatedLink.ownInterface(MEGABITS, DELAY);
                case DEEP_QUEUE -> SimulatedLink.beyondASwitch(MEGABITS, DELAY, 1_500_000);
                case SHALLOW_QUEUE -> SimulatedLink.beyondASwitch(MEGABITS, DELAY, 30_000);
            };
        }
    }

    private record Site(Simulation simulation, Participant robot, Participant laptop, SimulatedLink link) {
        static void run(Bottleneck bottleneck, Consumer<Site> scenario) {
            run(bottleneck, 1, scenario);
        }

        static void run(Bottleneck bottleneck, long seed, Consumer<Site> scenario) {
            Simulation.runOver(Medium.UDP, seed, simulation -> {
                var site = new Site(simulation, simulation.participant(), simulation.participant(), bottleneck.link());
                simulation.link(site.laptop, site.link);
                scenario.accept(site);
            });
        }

        Flow frames(String topic, Qos qos) {
            return new Flow(robot, topic, qos, FRAME_LENGTH, FRAME_PERIOD_MS);
        }

        Flow commands() {
            return new Flow(robot, "commands", Qos.reliable().keepLast(10), 64, 10);
        }

        void measure(Flow... flows) {
            Flow.run(simulation, SETTLING_MS, flows);
            Flow.run(simulation, MEASURED_MS, flows);
        }

        double shareOf(Sink sink) {
            return sink.bytes() * 1000.0 / MEASURED_MS / link.bytesPerSecond();
        }
    }

    static Stream<Arguments> bottlenecksAndSeeds() {
        return Simulation.seeds(5)
                .boxed()
                .flatMap(seed -> Stream.of(Bottleneck.values()).map(each -> Arguments.of(each, seed)));
    }

    @ParameterizedTest
    @MethodSource("bottlenecksAndSeeds")
    void reliableFramesFillALossyLinkAndCommandsHardlyWait(Bottleneck bottleneck, long seed) {
        Site.run(bottleneck, seed, site -> {
            Flow frames = site.frames("frames", EVERY_FRAME);
            Flow commands = site.commands();
            Sink viewer = frames.to(site.laptop);
            Sink controller = commands.to(site.laptop);
            site.simulation.faults(Faults.losing(0.01));
            Flow.run(site.simulation, SETTLING_MS, commands);
            double quietMs = controller.ageMs(0.9);

            site.measure(frames, commands);

            assertThat(site.shareOf(viewer)).isGreaterThan(0.8);
            assertThat(controller.ageMs(0.9)).isLessThan(quietMs + 20);
            assertThat(controller.reader().metrics().count(Counter.SAMPLES_LOST))
                    .isZero();
        });
    }

    /** The rate overshoots as it first rises. A long queue then would leave no time to repair a command. */
    @Test
    void theSearchForTheRateDelaysCommandsLittle() {
        var worstMs = new DoubleSummaryStatistics();
        for (long seed = 1; seed <= 40; seed++) {
            Site.run(Bottleneck.DEEP_QUEUE, seed, site -> {
                Flow frames = site.frames("frames", EVERY_FRAME);
                Flow commands = site.commands();
                frames.to(site.laptop);
                Sink controller = commands.to(site.laptop);
                site.simulation.faults(Faults.losing(0.01));
                Flow.run(site.simulation, SETTLING_MS, commands);

                Flow.run(site.simulation, SETTLING_MS, frames, commands);

                worstMs.accept(controller.ageMs(1));
            });
        }
        assertThat(worstMs.getAverage()).isLessThan(58);
    }

    @ParameterizedTest
    @CsvSource({"BEST_EFFORT, 5, OWN_INTERFACE", "RELIABLE, 1, OWN_INTERFACE", "RELIABLE, 1, DEEP_QUEUE"})
    void keepLastSendsWholeRecentFramesAndCountsTheRest(Reliability reliability, int depth, Bottleneck bottleneck) {
        Site.run(bottleneck, site -> {
            Flow frames = site.frames(
                    "frames", Qos.reliable().reliability(reliability).keepLast(depth));
            Sink viewer = frames.to(site.laptop);

            site.measure(frames);

            assertThat(site.shareOf(viewer)).isGreaterThan(0.8);
            assertThat(viewer.ageMs(1)).isLessThan(500);
            Flow.drain(site.simulation, 2000, frames);
            Metrics received = viewer.reader().metrics();
            long missed =
                    frames.writer().metrics().count(Counter.SAMPLES_WRITTEN) - received.count(Counter.SAMPLES_RECEIVED);
            assertThat(received.count(Counter.SAMPLES_LOST)).isEqualTo(missed);
            assertThat(frames.writer().metrics().count(Counter.SAMPLES_SKIPPED)).isBetween(missed * 9 / 10, missed);
        });
    }

    @Test
    void oneReliableTopicShowsTheLimitToBestEffortFrames() {
        Site.run(Bottleneck.DEEP_QUEUE, site -> {
            Flow frames = site.frames("frames", SENSOR_DATA);
            Flow commands = site.commands();
            Sink viewer = frames.to(site.laptop);
            Sink controller = commands.to(site.laptop);
            Flow.run(site.simulation, SETTLING_MS, commands);

            site.measure(frames, commands);

            assertThat(site.shareOf(viewer)).isGreaterThan(0.8);
            assertThat(controller.ageMs(0.9)).isLessThan(DELAY.toMillis() + 25.0);
            assertThat(site.link.drops()).isZero();
        });
    }

    @ParameterizedTest
    @EnumSource
    void aSlowHostCostsAFastOneNothing(Reliability reliability) {
        Site.run(Bottleneck.OWN_INTERFACE, site -> {
            Participant wired = site.simulation.participant();
            Flow frames = site.frames("frames", SENSOR_DATA.reliability(reliability));
            Flow commands = site.commands();
            frames.to(site.laptop);
            Sink recorder = frames.to(wired);
            Sink controller = commands.to(wired);

            site.measure(frames, commands);
            Flow.drain(site.simulation, FRAME_PERIOD_MS, frames, commands);

            assertThat(recorder.samples()).isGreaterThanOrEqualTo(frames.written());
            assertThat(recorder.reader().metrics().count(Counter.SAMPLES_LOST)).isZero();
            assertThat(controller.samples()).isEqualTo(commands.written());
            assertThat(controller.ageMs(1)).isLessThan(1);
        });
    }

    @ParameterizedTest
    @CsvSource({"BEST_EFFORT, 1000, 1000", "RELIABLE, 1000, 1000", "BEST_EFFORT, 10, 100000", "RELIABLE, 10, 100000"})
    void aBurstOnAFastLinkLosesNothingAtDepthOne(Reliability reliability, int samples, int length) {
        Simulation.runOver(Medium.UDP, simulation -> {
            Qos qos = Qos.reliable().reliability(reliability);
            var writer = Readings.writer(simulation.participant(), qos.keepLast(1));
            var reader = Readings.reader(simulation.participant(), qos.keepAll());
            Readings.awaitMatch(writer, 1);
            simulation.advanceMillis(1000);

            for (int i = 0; i < samples; i++) {
                assertThat(writer.write(Readings.reading(0, i, length))).isEqualTo(WriteResult.WRITTEN);
            }
            simulation.advanceMillis(200);

            assertThat(Readings.takeAll(reader)).hasSize(samples);
        });
    }

    @Test
    void aSubscribersPauseIsNotTakenForAQueue() {
        Site.run(Bottleneck.OWN_INTERFACE, site -> {
            site.link.rate(1000);
            Flow frames = site.frames("frames", SENSOR_DATA);
            Flow commands = site.commands();
            Flow odometry = new Flow(site.robot, "odometry", Qos.reliable().keepLast(10), 64, 7);
            Sink viewer = frames.to(site.laptop);
            commands.to(site.laptop);
            odometry.to(site.laptop);
            Flow.run(site.simulation, SETTLING_MS, frames, commands, odometry);

            site.simulation.pause(site.laptop, true);
            Flow.run(site.simulation, 300, frames, commands, odometry);
            site.simulation.pause(site.laptop, false);
            Flow.run(site.simulation, SETTLING_MS, frames, commands, odometry);
            Flow.drain(site.simulation, 200, frames);

            assertThat(viewer.samples()).isGreaterThanOrEqualTo(frames.written());
            assertThat(viewer.reader().metrics().count(Counter.SAMPLES_LOST)).isZero();
        });
    }

    @Test
    void repairsLeaveAmongManyTopicsThatNeverStop() {
        Site.run(Bottleneck.OWN_INTERFACE, site -> {
            Flow[] flows = new Flow[8];
            Arrays.setAll(flows, i -> site.frames("frames" + i, i == 0 ? EVERY_FRAME : SENSOR_DATA));
            List<Sink> sinks =
                    Stream.of(flows).map(flow -> flow.to(site.laptop)).toList();
            site.simulation.faults(Faults.losing(0.01));

            site.measure(flows);

            assertThat(site.shareOf(sinks.getFirst())).isGreaterThan(0.6 / flows.length);
        });
    }

    @Test
    void framesPassAFirewallThatAdmitsOnlyTheParticipantsPort() {
        Site.run(Bottleneck.DEEP_QUEUE, site -> {
            Flow frames = site.frames("frames", EVERY_FRAME);
            Sink viewer = frames.to(site.laptop);
            site.simulation.admitOnlyParticipantsPorts();

            site.measure(frames);

            assertThat(site.shareOf(viewer)).isGreaterThan(0.75);
        });
    }

    @Test
    void aGroupsRateRisesThoughAMemberHasStopped() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var options = ParticipantOptions.defaults().multicast(Multicast.ALL);
            var frames = new Flow(
                    simulation.participant(options),
                    "frames",
                    Qos.reliable().keepLast(2),
                    FRAME_LENGTH,
                    FRAME_PERIOD_MS);
            Participant stopped = simulation.participant(options);
            frames.to(stopped);
            Sink viewer = frames.to(simulation.participant(options));
            simulation.advanceMillis(1000);
            simulation.stall(stopped, true);

            Flow.run(simulation, SETTLING_MS, frames);
            Flow.run(simulation, SETTLING_MS, frames);

            assertThat(viewer.samples()).isGreaterThanOrEqualTo(frames.written() - 1);
        });
    }

    @Test
    void equalTopicsShareTheLinkUntilOneHasPriority() {
        Site.run(Bottleneck.OWN_INTERFACE, site -> {
            Flow left = site.frames("left", SENSOR_DATA);
            Flow right = site.frames("right", SENSOR_DATA);
            Sink leftViewer = left.to(site.laptop);
            Sink rightViewer = right.to(site.laptop);
            site.measure(left, right);
            assertThat(List.of(site.shareOf(leftViewer), site.shareOf(rightViewer)))
                    .allMatch(share -> share > 0.38);

            right.writer().qos(right.writer().qos().transportPriority(1));
            site.measure(left, right);

            assertThat(site.shareOf(rightViewer)).isGreaterThan(0.75);
            assertThat(site.shareOf(leftViewer)).isLessThan(0.1);
        });
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "46, 46", "1000, 63", "-5, 0"})
    void thePriorityIsTheDscpOfSmallSamplesAndOfFragments(int priority, int dscp) {
        Site.run(Bottleneck.OWN_INTERFACE, site -> {
            var writer = Readings.writer(site.robot, Qos.reliable().keepAll().transportPriority(priority));
            var reader = Readings.reader(site.laptop, Qos.reliable().keepAll());
            Readings.awaitMatch(writer, 1);
            site.simulation.advanceMillis(1000);
            Set<Integer> marks = new HashSet<>();
            site.simulation.drop(datagram -> {
                if (datagram.bytes().length > 800) {
                    marks.add(datagram.dscp());
                }
                return false;
            });

            assertThat(writer.write(Readings.reading(0, 1, 800))).isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.write(Readings.reading(0, 2, FRAME_LENGTH))).isEqualTo(WriteResult.WRITTEN);
            Readings.awaitAcknowledgments(writer);

            assertThat(marks).containsExactly(dscp);
            assertThat(Readings.takeAll(reader)).containsExactly(1L, 2L);
            assertThat(site.laptop.discovered(BuiltinTopic.PUBLICATION))
                    .singleElement()
                    .matches(data -> data.qos().transportPriority() == priority);
        });
    }

    @ParameterizedTest
    @CsvSource({"OWN_INTERFACE, 5", "OWN_INTERFACE, 60", "DEEP_QUEUE, 5", "DEEP_QUEUE, 60"})
    void theRateFollowsALinkThatChanges(Bottleneck bottleneck, double laterMegabits) {
        Site.run(bottleneck, site -> {
            Flow frames = site.frames("frames", EVERY_FRAME);
            Sink viewer = frames.to(site.laptop);
            Flow.run(site.simulation, SETTLING_MS, frames);

            site.link.rate(laterMegabits);
            site.measure(frames);

            assertThat(site.shareOf(viewer)).isGreaterThan(0.75);
            assertThat(site.link.drops()).isZero();
        });
    }

    @Test
    void aDiagnosisAtEitherEndNamesTheLinkWhileItIsTooSlow() {
        Site.run(Bottleneck.OWN_INTERFACE, site -> {
            Flow frames = site.frames("frames", SENSOR_DATA);
            Flow commands = site.commands();
            Sink viewer = frames.to(site.laptop);
            Sink recorder = frames.to(site.simulation.participant());
            Sink controller = commands.to(site.laptop);

            for (Endpoint asking : List.of(viewer.reader(), frames.writer())) {
                Flow.run(site.simulation, 2 * SETTLING_MS, frames, commands);
                assertThat(slowLinksOf(asking))
                        .singleElement()
                        .asString()
                        .containsPattern("about (1[6-9]|2[0-4])[.0-9]* Mbit/s")
                        .contains("Some samples are skipped");
            }
            for (Endpoint asking : List.of(recorder.reader(), controller.reader())) {
                Flow.run(site.simulation, 2 * SETTLING_MS, frames, commands);
                assertThat(slowLinksOf(asking)).isEmpty();
            }

            site.link.rate(200);
            site.measure(frames, commands);
            assertThat(slowLinksOf(viewer.reader())).isEmpty();
        });
    }

    private static List<Finding> slowLinksOf(Endpoint asking) {
        return asking.diagnose(Duration.ofSeconds(1)).findings().stream()
                .filter(finding -> finding.code() == Code.SLOW_LINK)
                .toList();
    }
}
