package dev.gyre.internal.bench.report;

/** What two processes are measured at. Everything is reliable and unpaced. */
enum Scenario {
    SMALL_ROUND_TRIP("Round trip, 64 B", true, 64),
    LARGE_ROUND_TRIP("Round trip, 1 MiB", true, 1 << 20),
    SMALL_THROUGHPUT("Throughput, 64 B", false, 64),
    LARGE_THROUGHPUT("Throughput, 1 MiB", false, 1 << 20);

    private final String title;
    private final boolean isRoundTrip;
    private final int size;

    Scenario(String title, boolean isRoundTrip, int size) {
        this.title = title;
        this.isRoundTrip = isRoundTrip;
        this.size = size;
    }

    String title() {
        return title;
    }

    boolean isRoundTrip() {
        return isRoundTrip;
    }

    int size() {
        return size;
    }
}
