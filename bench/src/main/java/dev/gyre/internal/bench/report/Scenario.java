package dev.gyre.internal.bench.report;

/** What two processes are measured at. Everything is reliable and unpaced. */
enum Scenario {
    SMALL_ROUND_TRIP("Round trip, 64 B", true, 64),
    LARGE_ROUND_TRIP("Round trip, 1 MiB", true, 1 << 20),
    SMALL_THROUGHPUT("Throughput, 64 B", false, 64),
    LARGE_THROUGHPUT("Throughput, 1 MiB", false, 1 << 20),
    SHARED_SMALL_ROUND_TRIP("Round trip, 64 B", true, 64),
    SHARED_LARGE_ROUND_TRIP("Round trip, 4 MiB", true, 4 << 20),
    SHARED_SMALL_THROUGHPUT("Throughput, 64 B", false, 64);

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

    boolean sharesMemory() {
        return switch (this) {
            case SHARED_SMALL_ROUND_TRIP, SHARED_LARGE_ROUND_TRIP, SHARED_SMALL_THROUGHPUT -> true;
            case SMALL_ROUND_TRIP, LARGE_ROUND_TRIP, SMALL_THROUGHPUT, LARGE_THROUGHPUT -> false;
        };
    }
}
