package dev.gyre.internal.bench.report;

import static dev.gyre.internal.bench.report.Contenders.AERON;
import static dev.gyre.internal.bench.report.Contenders.GYRE;
import static dev.gyre.internal.bench.report.Scenario.Medium.LOOPBACK;
import static dev.gyre.internal.bench.report.Scenario.Medium.MEMORY;
import static dev.gyre.internal.bench.report.Turns.APART_NS;
import static dev.gyre.internal.bench.report.Turns.CLOSE_NS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.bench.report.Turn.Figures;
import dev.gyre.internal.bench.scaling.Scaling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoalsTest {
    private static final Scenario SHARED_TRIP = MEMORY.roundTrip(Scenario.SMALL);
    private static final String AGAINST_AERON = "64 B round trip, shared memory, × Aeron's";

    @Test
    void theContendersRunAllThatTheGoalsNeed() {
        assertThat(goals(winningTurns("", 0)).areAllMet()).isTrue();
    }

    @Test
    void theScalingBenchmarkHasAllThatTheGoalsNeed() {
        assertThat(Goals.withKeys(List.of("idle")).stream().flatMap(Goal::labels))
                .hasSize(4)
                .doesNotHaveDuplicates()
                .allMatch(label -> Scaling.hasAny(label::equals));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Bare Agrona ring: shared memory Imu round trip; 66;  Agrona ring's | 1.52 | ≤ 1.50 | 1.10 |",
                "Aeron: shared memory round trip 64 B;       66;   shared memory, × Aeron's | 1.52 | ≤ 1.50 | 1.00 |",
                "Aeron: shared memory throughput 64 B;       170;  shared memory, × Aeron's | 0.59 | ≥ 0.60 | 1.00 |",
                "Gyre: UDP throughput 64 B;                  24;   × Cyclone's | 4.80 | ≥ 5.00 | Aeron's 1.00 |",
                "Bare futex: shared memory Imu at 1 kHz;     79;   × a bare futex's | 1.27 | ≤ 1.25 | 1.10 |",
                "Bare sockets: UDP Imu at 1 kHz;             79;   × blocking sockets' | 1.27 | ≤ 1.25 | 1.10 |",
                "Cyclone DDS, sleeping: UDP Imu at 1 kHz;    100;  × sleeping Cyclone's | 1.00 | < 1.00 |",
                "Gyre: shared memory round trip 16 KiB;      151;  × that of 64 B | 1.51 | ≤ 1.50",
                "Bare sockets: UDP round trip 64 B;          86;   UDP, × bare sockets' | 1.16 | ≤ 1.15",
                "Aeron: UDP round trip 64 B;                 99;   UDP, × Aeron's | 1.01 | ≤ 1.00",
                "Cyclone DDS: UDP round trip 64 B;           160;  × Cyclone's | 0.63 | ≤ 0.60",
                "Bare sockets: UDP paced round trip 64 B;    66;   fixed rate, × bare sockets' | 1.52 | ≤ 1.50",
                "Gyre: UDP throughput 1 MiB;                 9;    on loopback, × Cyclone's | 1.80 | ≥ 2.00 | 3.00 |",
                "Gyre, waiting for UDP too: shared memory Imu at 1 kHz; 200; with plain sockets | 1.00 | < 1.00",
                "Gyre: MTU 1500 throughput 1 MiB;            14;   at MTU 1500, × Cyclone's | 2.80 | ≥ 3.00",
                "Cyclone DDS to Gyre: UDP throughput 1 MiB;  4;    own reader | 0.80 | ≥ 1.00",
                "Gyre: shared memory throughput 64 B;        99;   over UDP | 19.8 | ≥ 20.0"
            })
    void eachGoalIsJudgedByItself(String label, double figure, String miss) {
        assertMisses(goals(winningTurns(label, figure)), miss);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "JMH: Imu.build;              2.1;  Building an `Imu`, × hand-written code | 2.10 | ≤ 2.00 | 1.20 |",
                "JMH: Imu.readByHand;         0.4;  Reading an `Imu`, × hand-written code | 2.50 |",
                "JMH: JointState.buildByHand; 0.4;  Building a 30-joint `JointState`, × hand-written code | 2.50 |",
                "JMH: JointState.read;        2.1;  Reading a 30-joint `JointState`, × hand-written code | 2.10 |",
                "Scaling: Shared memory: idle writers of the busy topic; 1.16;"
                        + " writers of its topic, shared memory, × beside none | 1.16 | ≤ 1.15 |",
                "Scaling: UDP: idle pairs in the busy publisher and subscriber; 1.16;"
                        + " readers in its subscriber, UDP, × beside none | 1.16 | ≤ 1.15 |"
            })
    void soIsEachGoalOfTheOtherBenchmarks(String label, double figure, String miss) {
        Map<String, Double> figures = winningFigures();
        figures.put(label, figure);

        assertMisses(goals(winningTurns("", 0), figures), miss);
    }

    @Test
    void missingOnlyTheAimMeetsTheGoal() {
        var goals = goals(winningTurns("Aeron: shared memory round trip 64 B", 80));

        assertThat(goals.areAllMet()).isTrue();
        assertThat(rows(goals, AGAINST_AERON)).singleElement().asString().contains("| 1.25 | ≤ 1.50 | 1.00 |");
    }

    @Test
    void oneTurnWithGarbageMissesItsGoal() {
        List<Turn> turns = winningTurns("", 0);
        turns.add(turn(SHARED_TRIP, 0.01, 0, 0));

        assertMisses(goals(turns), "spinning, B/sample | 0.01 | ≤ 0.00");
    }

    @Test
    void garbageOnTheSleepingDataPathMissesItsGoal() {
        List<Turn> turns = winningTurns("", 0);
        turns.addAll(Collections.nCopies(2, turn(MEMORY.imuAt1kHz(), 16, 16, 0)));

        assertMisses(goals(turns), "UDP stream, B/sample | 16.0 | ≤ 0.00");
    }

    @Test
    void aTenthOfACoreMissesItsGoal() {
        List<Turn> turns = winningTurns("", 0);
        turns.removeIf(turn -> turn.contender().equals(GYRE) && turn.scenario().equals(LOOPBACK.imuAt1kHz()));
        turns.add(new Turn(
                1,
                GYRE,
                LOOPBACK.imuAt1kHz(),
                turn(LOOPBACK.imuAt1kHz(), 0, 0, 0.1).figures(),
                null));

        assertMisses(goals(turns), "UDP, % of a core | 10.0 | < 10.0");
    }

    @Test
    void aKeySelectsBothSidesOfItsRatios() {
        assertThat(Goals.withKeys(List.of("imu")).stream().flatMap(Goal::labels))
                .containsExactly(
                        "Gyre: shared memory Imu round trip", "Bare Agrona ring: shared memory Imu round trip");
        assertThat(Goals.withKeys(List.of(Goals.DATA_PATH_KEY))).isEqualTo(Goals.DATA_PATH);
    }

    @Test
    void aRatioComparesTurnsOfOnePlacement() {
        var turns = new ArrayList<Turn>();
        for (long lineNs : List.of(CLOSE_NS, CLOSE_NS, CLOSE_NS, APART_NS, APART_NS)) {
            turns.add(Turns.of(GYRE, SHARED_TRIP, lineNs == CLOSE_NS ? 0.5 : 0.75, lineNs));
        }
        for (long lineNs : List.of(CLOSE_NS, APART_NS, APART_NS, APART_NS)) {
            turns.add(Turns.of(AERON, SHARED_TRIP, lineNs == CLOSE_NS ? 0.25 : 0.5, lineNs));
        }

        assertThat(rows(goals(turns), AGAINST_AERON))
                .containsExactly("| " + AGAINST_AERON + " | 1.50 | ≤ 1.50 | 1.00 | 2.00 | 1.50 | met |");
    }

    @Test
    void sleepingTurnsAreComparedRoundByRound() {
        double[][] rounds = {{36, 30}, {72, 60}, {72, 30}};
        var turns = new ArrayList<Turn>();
        for (int round = 0; round < rounds.length; round++) {
            for (int side = 0; side < 2; side++) {
                Turn turn = Turns.of(
                        side == 0 ? GYRE : Contenders.SOCKETS, LOOPBACK.imuAt1kHz(), rounds[round][side], CLOSE_NS);
                turns.add(new Turn(round, turn.contender(), turn.scenario(), turn.figures(), null));
            }
        }

        assertThat(rows(goals(turns), "UDP, × blocking sockets'"))
                .singleElement()
                .asString()
                .contains("| 1.20 |");
    }

    @Test
    void aRatioOfUnlikeTurnsIsMarked() {
        var goals =
                goals(List.of(Turns.of(GYRE, SHARED_TRIP, 0.3, CLOSE_NS), Turns.of(AERON, SHARED_TRIP, 0.6, APART_NS)));

        assertThat(rows(goals, AGAINST_AERON)).singleElement().asString().contains("| 0.50 † | ≤ 1.50 | 1.00 |  |  |");
    }

    @Test
    void aGoalWhoseTurnsFailedIsNotMet() {
        List<Turn> turns = winningTurns("", 0);
        Scenario failed = MEMORY.roundTrip(Scenario.MIB);
        turns.replaceAll(
                turn -> turn.scenario().equals(failed) ? new Turn(1, turn.contender(), failed, null, "no") : turn);
        var goals = goals(turns);

        assertThat(goals.areAllMet()).isFalse();
        assertThat(rows(goals, "not measured")).singleElement().asString().contains("× that of 64 B");
    }

    /** Gyre has 100 at everything. Its rivals take 200 µs or move 5 samples a second, but for one changed figure. */
    private static List<Turn> winningTurns(String changedLabel, double changedFigure) {
        var turns = new ArrayList<Turn>();
        for (Contender contender : Contenders.all("socket")) {
            for (Scenario scenario : contender.scenarios()) {
                double usual = isRival(contender, scenario) ? (scenario.isStream() ? 5 : 200) : 100;
                double figure = contender.label(scenario).equals(changedLabel) ? changedFigure : usual;
                turns.add(Turns.of(contender.name(), scenario, figure, APART_NS));
            }
        }
        return turns;
    }

    /** Gyre on plain sockets is a rival of Gyre on io_uring. The floor's stream is held against Cyclone's, as Gyre's is. */
    private static boolean isRival(Contender contender, Scenario scenario) {
        return contender.name().equals(Contenders.SOCKETS)
                ? !scenario.isStream()
                : !contender.name().contains(GYRE) || contender.name().endsWith(", socket");
    }

    @Test
    void aBoundComparesAeronWithItself() {
        String label = new Cell(Contenders.AERON_STAMPED, Scenario.Medium.MEMORY.stream(Scenario.SMALL)).label();
        var results = new Results(new Comparison(winningTurns(label, 2.5), Map.of()), Map.of());

        assertMisses(new Verdicts(Goals.BOUNDS, results), "throughput with a timestamp, × without | 0.50 |");
    }

    /** Every JMH benchmark takes 1 ns, and idle endpoints cost nothing. */
    private static Map<String, Double> winningFigures() {
        var figures = new HashMap<String, Double>();
        Goals.withKeys(List.of("types", "idle")).stream()
                .flatMap(Goal::labels)
                .forEach(label -> figures.put(label, 1.0));
        return figures;
    }

    private static Turn turn(Scenario scenario, double garbage, double dataPathGarbage, double cpuShare) {
        var figures = new Figures(100, 100, 100, APART_NS, APART_NS, 0, garbage, dataPathGarbage, cpuShare);
        return new Turn(2, GYRE, scenario, figures, null);
    }

    private static Verdicts goals(List<Turn> turns) {
        return goals(turns, winningFigures());
    }

    private static Verdicts goals(List<Turn> turns, Map<String, Double> figures) {
        return new Verdicts(
                Stream.concat(Goals.DATA_PATH.stream(), Goals.OTHERS.stream()).toList(),
                new Results(new Comparison(turns, Map.of()), figures));
    }

    private static void assertMisses(Verdicts goals, String row) {
        assertThat(goals.areAllMet()).isFalse();
        assertThat(rows(goals, "missed")).singleElement().asString().contains(row);
    }

    private static List<String> rows(Verdicts goals, String text) {
        return goals.table()
                .toString()
                .lines()
                .filter(row -> row.contains(text))
                .toList();
    }
}
