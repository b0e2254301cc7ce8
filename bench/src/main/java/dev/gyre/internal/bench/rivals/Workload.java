package dev.gyre.internal.bench.rivals;

import java.time.Duration;

/**
 * What both ends do for one turn. They get it as a line of their standard input.
 *
 * @param isStream whether the partner streams, and does not answer pings
 * @param rate pings a second, or 0 for each as soon as the last is answered
 * @param sleeps whether the measurer sleeps until a ping is due, and does not spin
 * @param touches whether every byte of a sample is written and read, and not only its number
 */
public record Workload(boolean isStream, int size, int rate, boolean sleeps, boolean touches, Duration duration) {
    static Workload parse(String line) {
        String[] words = line.split(" ", -1);
        return new Workload(
                words[0].equals("stream"),
                Integer.parseInt(words[1]),
                Integer.parseInt(words[2]),
                words[3].equals("1"),
                words[4].equals("1"),
                Duration.ofMillis(Long.parseLong(words[5])));
    }

    public Workload atRate(int pingsPerSecond) {
        return new Workload(isStream, size, pingsPerSecond, sleeps, touches, duration);
    }

    public String line() {
        return (isStream ? "stream " : "trips ") + size + " " + rate + (sleeps ? " 1" : " 0")
                + (touches ? " 1 " : " 0 ") + duration.toMillis();
    }
}
