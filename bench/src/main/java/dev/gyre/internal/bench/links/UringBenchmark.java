package dev.gyre.internal.bench.links;

import dev.gyre.internal.bench.NativePrograms;
import dev.gyre.internal.testbed.Network;
import java.io.IOException;

/** Runs {@code uring.cpp}, which shows at which jobs io_uring beats plain system calls. */
public final class UringBenchmark {
    private UringBenchmark() {}

    public static void main(String[] args) throws IOException {
        try (var programs = NativePrograms.compile(
                        UringBenchmark.class, "g++ -O2 -pthread uring.cpp -luring -o uring", "uring.cpp");
                var network = new Network()) {
            IO.println("| Job | Plain calls, µs | io_uring, µs | Ratio |");
            IO.println("|---|---:|---:|---:|");
            IO.print(network.start(programs.command("uring")).awaitSuccess().output());
        }
    }
}
