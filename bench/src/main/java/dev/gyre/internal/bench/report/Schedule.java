package dev.gyre.internal.bench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Who is measured at what, how often, and in which order. What a goal rests on gets the most rounds. */
final class Schedule {
    /** A contender's turn at a scenario, which keeps this many seconds. */
    record Turn(int round, Scenario scenario, Contender contender, int seconds) {}

    private record Entry(Contender contender, int rounds) {}

    private static final int MAX_ROUNDS = 4;
    private static final int UDP_SECONDS = 2;
    private static final int SHARED_SECONDS = 3;

    private Schedule() {}

    /** Each round has another order, so that a drift in the machine meets all contenders. */
    static List<Turn> full() {
        return IntStream.rangeClosed(1, MAX_ROUNDS)
                .mapToObj(Schedule::round)
                .flatMap(List::stream)
                .toList();
    }

    /** One second of everything. */
    static List<Turn> brief() {
        return round(1).stream()
                .map(turn -> new Turn(1, turn.scenario(), turn.contender(), 1))
                .toList();
    }

    private static List<Turn> round(int round) {
        var turns = new ArrayList<Turn>();
        for (Scenario scenario : Scenario.values()) {
            int seconds = scenario.sharesMemory() ? SHARED_SECONDS : UDP_SECONDS;
            var entries = new ArrayList<>(entries(scenario));
            Collections.rotate(entries, round - 1);
            entries.stream()
                    .filter(entry -> round <= entry.rounds())
                    .forEach(entry -> turns.add(new Turn(round, scenario, entry.contender(), seconds)));
        }
        return turns;
    }

    private static List<Entry> entries(Scenario scenario) {
        return switch (scenario) {
            case SMALL_ROUND_TRIP -> overUdp(3);
            case LARGE_ROUND_TRIP, SMALL_THROUGHPUT, LARGE_THROUGHPUT -> overUdp(2);
            case SHARED_SMALL_ROUND_TRIP ->
                List.of(
                        new Entry(RivalContender.FLOOR, 2),
                        new Entry(RivalContender.AERON, MAX_ROUNDS),
                        new Entry(GyreContender.SHARING, MAX_ROUNDS),
                        new Entry(GyreContender.TOUCHING, 1));
            case SHARED_LARGE_ROUND_TRIP ->
                List.of(
                        new Entry(RivalContender.AERON, 1),
                        new Entry(GyreContender.SHARING, MAX_ROUNDS),
                        new Entry(GyreContender.TOUCHING, 1));
            case SHARED_SMALL_THROUGHPUT -> List.of(new Entry(GyreContender.SHARING, 1));
        };
    }

    private static List<Entry> overUdp(int rounds) {
        return List.of(
                new Entry(new CycloneContender(), rounds),
                new Entry(GyreContender.overUdp("io-uring"), rounds),
                new Entry(GyreContender.overUdp("socket"), rounds),
                new Entry(GyreContender.overUdp("nio"), rounds));
    }
}
