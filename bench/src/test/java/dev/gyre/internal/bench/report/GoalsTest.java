package dev.gyre.internal.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.bench.report.Run.Second;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoalsTest {
    private static final GyreContender SOCKET = GyreContender.overUdp("socket");
    private static final String GYRE = GyreContender.SHARING.name();

    @ParameterizedTest
    @CsvSource({
        "60, 3,   2,   0,    ",
        "61, 3,   2,   0,    Cyclone's | 0.60 | 0.61",
        "60, 3.2, 2,   0,    that of 64 B | 1.50 | 1.60",
        "60, 3,   1.6, 0,    Aeron IPC's | 1.00 | 1.25 | 0.63 | 5.63",
        "60, 3,   2,   0.01, B/sample | 0.00 | 0.01"
    })
    void eachGoalIsJudgedByItself(double udpUs, double largeUs, double aeronUs, double garbage, String miss) {
        var goals = new Goals(
                new Comparison(List.of(
                        run(Scenario.SMALL_ROUND_TRIP, CycloneContender.NAME, 0, 100),
                        run(Scenario.SMALL_ROUND_TRIP, SOCKET.name(), 0, udpUs),
                        run(Scenario.SHARED_SMALL_ROUND_TRIP, GYRE, 0, 9, 1, 2),
                        run(Scenario.SHARED_SMALL_ROUND_TRIP, RivalContender.AERON.name(), 5, aeronUs),
                        run(Scenario.SHARED_LARGE_ROUND_TRIP, GYRE, garbage, largeUs),
                        run(Scenario.SHARED_SMALL_THROUGHPUT, GYRE, 0, 0))),
                SOCKET);
        List<String> missed = goals.table()
                .toString()
                .lines()
                .filter(row -> row.contains("missed"))
                .toList();

        assertThat(goals.areMet()).isEqualTo(miss == null);
        assertThat(missed).hasSize(miss == null ? 0 : 1).allMatch(row -> row.contains(miss));
    }

    private static Run run(Scenario scenario, String contender, double garbage, double... mediansUs) {
        return new Run(
                scenario,
                contender,
                DoubleStream.of(mediansUs).mapToObj(us -> new Second(1, us, us)).toList(),
                garbage);
    }
}
