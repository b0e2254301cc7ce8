package dev.gyre.internal.bench.links;

import dev.gyre.Reliability;
import dev.gyre.internal.bench.NativePrograms;
import dev.gyre.internal.bench.links.FanOutEnd.Pause;
import dev.gyre.internal.bench.report.Machine;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Lan;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures the CPU time that a writer's process takes to send a small sample to 16 hosts, beside a bare {@code sendmmsg}
 * to the same sockets. The senders take turns on one CPU, and the readers share another. It fails if the goal is missed.
 * The goal is for best-effort, as the floor is. The reliable rows show what the hosts' acknowledgments add.
 */
public final class FanOutBenchmark {
    private static final int HOSTS = 16;
    private static final double GOAL = 1.15;
    private static final int DATA_PORT = 7411;
    private static final int ROUNDS = 31;
    private static final int TURN_SAMPLES = 250;

    /** The optimizing compiler takes a method up after some 15,000 calls. */
    private static final int WARM_UP_ROUNDS = 48;

    private record Sender(String title, Program program, String request, List<Double> cpuUs) {
        Sender(String title, Program program, String request) {
            this(title, program, request + TURN_SAMPLES, new ArrayList<>());
        }

        void runTurn() {
            int answers = program.jsonLines().size();
            program.tell(request);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TURN_SAMPLES + 20));
            program.await("a turn", _ -> program.jsonLines().size() > answers);
            cpuUs.add(program.jsonLines().getLast().required("cpu_us").asDouble());
        }

        double medianUs() {
            return median(cpuUs::get);
        }

        /** The machine's speed drifts, so each turn is held against the other's of the same round. */
        double ratioTo(Sender other) {
            return median(round -> cpuUs.get(round) / other.cpuUs.get(round));
        }

        private static double median(IntToDoubleFunction ofRound) {
            return IntStream.range(0, ROUNDS).mapToDouble(ofRound).sorted().toArray()[ROUNDS / 2];
        }
    }

    private FanOutBenchmark() {}

    public static void main(String[] args) throws IOException {
        boolean isMet;
        try (var programs = NativePrograms.compile(
                        FanOutBenchmark.class, "g++ -O2 sendmmsg.cpp -o sendmmsg", "sendmmsg.cpp");
                var site = new Network()) {
            isMet = measure(programs, site);
        }
        System.exit(isMet ? 0 : 1);
    }

    private static boolean measure(NativePrograms programs, Network site) {
        var lan = new Lan(site, 1);
        List<Program> subscribers = new ArrayList<>();
        var bare = new ArrayList<>(Commands.withWords(programs.command("sendmmsg"), Integer.toString(DATA_PORT)));
        for (int number = 2; number < 2 + HOSTS; number++) {
            List<String> lean = List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"));
            subscribers.add(host(site, lan, number).start(on(1, Commands.java(lean, FanOutEnd.class.getName(), ""))));
            bare.add(lan.addressOf(number));
        }
        Network robot = host(site, lan, 1);
        Program gyre = robot.start(on(0, Commands.java(FanOutEnd.class.getName(), Integer.toString(HOSTS))));
        Program sendmmsg = robot.start(on(0, bare));
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            writers(gyre, round % 2 == 0 ? Pause.SPINS : Pause.SLEEPS).forEach(Sender::runTurn);
        }

        IO.println("| Between samples | Sender | CPU time a sample, µs | Ratio |");
        IO.println("|---|---|---:|---:|");
        boolean isMet = true;
        for (Pause pause : Pause.values()) {
            isMet &= compare(pause, new Sender("Bare `sendmmsg`", sendmmsg, pause + " "), writers(gyre, pause));
        }
        long written = 2L * (WARM_UP_ROUNDS + Pause.values().length * ROUNDS) * TURN_SAMPLES;
        long missing = subscribers.stream()
                .mapToLong(each ->
                        written - each.tell("").summary().required("received").asLong())
                .sum();
        IO.println("%nThe goal is at most %.2f for best-effort. Of %,d deliveries, %,d are missing."
                .formatted(GOAL, HOSTS * written, missing));
        return isMet && missing == 0;
    }

    private static List<Sender> writers(Program gyre, Pause pause) {
        return List.of(
                new Sender("Gyre, best-effort", gyre, Reliability.BEST_EFFORT + " " + pause + " "),
                new Sender("Gyre, reliable", gyre, Reliability.RELIABLE + " " + pause + " "));
    }

    private static boolean compare(Pause pause, Sender floor, List<Sender> writers) {
        List<Sender> all = Stream.concat(Stream.of(floor), writers.stream()).toList();
        for (int round = 0; round < ROUNDS; round++) {
            for (int turn = 0; turn < all.size(); turn++) {
                all.get((round + turn) % all.size()).runTurn();
            }
        }
        for (Sender sender : all) {
            IO.println("| %s | %s | %.1f | %.2f |"
                    .formatted(
                            pause.name().toLowerCase(Locale.ROOT),
                            sender.title,
                            sender.medianUs(),
                            sender.ratioTo(floor)));
        }
        return writers.getFirst().ratioTo(floor) <= GOAL;
    }

    private static Network host(Network site, Lan lan, int number) {
        Network host = site.newHost();
        lan.plug(host, number);
        return host;
    }

    private static List<String> on(int nthCpu, List<String> command) {
        return Stream.concat(
                        Stream.of("taskset", "-c", Machine.twoCpus().get(nthCpu).toString()), command.stream())
                .toList();
    }
}
