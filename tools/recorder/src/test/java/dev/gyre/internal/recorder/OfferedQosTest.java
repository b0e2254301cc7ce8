package dev.gyre.internal.recorder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Liveliness;
import dev.gyre.Qos;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfferedQosTest {
    @Test
    void whatIsWrittenIsRead() {
        Qos qos = Qos.bestEffort()
                .transientLocal()
                .keepLast(25)
                .deadline(Duration.ofMillis(1500))
                .lifespan(Duration.ofSeconds(10))
                .liveliness(Liveliness.MANUAL_BY_TOPIC, Duration.ofNanos(7));

        assertThat(OfferedQos.read(OfferedQos.write(qos, true, true))).isEqualTo(qos);
    }

    @Test
    void policiesAreWrittenAsRmwNumbersThem() {
        assertThat(OfferedQos.write(Qos.reliable().keepLast(5), true, true))
                .startsWith("- history: 1\n  depth: 5\n  reliability: 1\n  durability: 2\n")
                .contains("  deadline:\n    sec: 9223372036\n    nsec: 854775807\n", "  liveliness: 1\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{history: 3, depth: 0, reliability: 2, durability: 1, deadline: {sec: 2147483647, nsec: 4294967295},"
                        + " lifespan: {sec: 10, nsec: 0}, liveliness: 3, liveliness_lease_duration: {sec: 0, nsec: 0}}]",
                "[{history: unknown, depth: 0, reliability: best_effort, durability: transient_local,"
                        + " deadline: {sec: 9223372036, nsec: 854775807}, lifespan: {sec: 10, nsec: 0}, liveliness: manual_by_topic,"
                        + " liveliness_lease_duration: {sec: 18446744073709551615, nsec: 0}}]"
            })
    void numbersAndNamesAndEveryInfinityAreRead(String yaml) {
        assertThat(OfferedQos.read(yaml))
                .isEqualTo(Qos.bestEffort()
                        .transientLocal()
                        .keepLast(10)
                        .lifespan(Duration.ofSeconds(10))
                        .liveliness(Liveliness.MANUAL_BY_TOPIC, Qos.INFINITE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "- {reliability: system_default, durability: 3}"})
    void whatIsNotKnownIsAsRosDefault(String yaml) {
        assertThat(OfferedQos.read(yaml)).isEqualTo(Qos.reliable().keepAll());
    }

    @Test
    void severalOffersBecomeOneThatIsAsStrongAsEach() {
        Duration second = Duration.ofSeconds(1);
        String offers = OfferedQos.write(Qos.bestEffort().keepLast(800).deadline(second), true, true) + "\n"
                + OfferedQos.write(Qos.reliable().transientLocal().keepLast(700), true, true);

        assertThat(OfferedQos.read(offers))
                .isEqualTo(Qos.reliable().transientLocal().keepLast(1500).deadline(second));
    }

    @Test
    void aHistoryThatWasNotAnnouncedIsNotStoredAsTheDefault() {
        String offer = OfferedQos.write(Qos.reliable().transientLocal(), false, true);

        assertThat(offer).startsWith("- history: 3\n  depth: 0\n");
        assertThat(OfferedQos.read(offer).depth()).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[",
                "history: 1",
                "[1]",
                "[{depth: many}]",
                "[{deadline: {sec: -1}}]",
                "!!java.io.File [x]",
                "&a [{history: *a}]"
            })
    void nonsenseIsRefused(String yaml) {
        assertThatThrownBy(() -> OfferedQos.read(yaml)).isInstanceOf(IllegalArgumentException.class);
    }
}
