package dev.gyre.internal.bench.crowd;

import dev.gyre.DataPath;
import dev.gyre.Endpoint;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.cdr.Opaque;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Gyre's side of {@link CrowdBenchmark}. Its arguments are the number of participants, whether they share memory, and
 * how many crowds to open and close first. Each line of input then has it close its crowd, and time another.
 */
public final class GyreCrowd {
    private static final int WRITERS = 10;
    private static final double NS_PER_SECOND = 1e9;

    /** For the last crowd's threads to end, and the kernel to free its memory. */
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final List<Participant> participants = new ArrayList<>();
    private final ParticipantOptions options;
    private final int size;

    private GyreCrowd(int size, ParticipantOptions options) {
        this.size = size;
        this.options = options;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        var crowd = new GyreCrowd(
                Integer.parseInt(args[0]), ParticipantOptions.defaults().sharedMemory(Boolean.parseBoolean(args[1])));
        for (int left = Integer.parseInt(args[2]); left > 0; left--) {
            crowd.match();
            crowd.close();
        }
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        do {
            crowd.close();
            Thread.sleep(PAUSE);
            crowd.time();
        } while (input.readLine() != null);
    }

    private void time() throws InterruptedException {
        long cpuNs = cpuNs();
        long startNs = System.nanoTime();
        match();
        double seconds = (System.nanoTime() - startNs) / NS_PER_SECOND;
        double cpuSeconds = (cpuNs() - cpuNs) / NS_PER_SECOND;
        System.out.println("{\"seconds\":" + seconds + ",\"cpu_seconds\":" + cpuSeconds + "}");
    }

    private void match() throws InterruptedException {
        var type = Opaque.named("Count");
        List<Endpoint> endpoints = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            Participant participant = Participant.open(options);
            participants.add(participant);
            for (int k = 0; k < WRITERS; k++) {
                endpoints.add(participant.writer(participant.topic("crowd" + (i + k) % size, type), Qos.reliable()));
                endpoints.add(participant.reader(
                        participant.topic("crowd" + (i + k + WRITERS) % size, type), Qos.reliable()));
            }
        }
        for (Endpoint endpoint : endpoints) {
            while (endpoint.matched() < WRITERS || endpoint.paths().containsValue(DataPath.PENDING)) {
                Thread.sleep(1);
            }
        }
    }

    private void close() {
        participants.forEach(Participant::close);
        participants.clear();
    }

    private static long cpuNs() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}
