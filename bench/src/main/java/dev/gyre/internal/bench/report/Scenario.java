package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.rivals.ImuValues;
import dev.gyre.internal.bench.rivals.Workload;
import java.time.Duration;
import java.util.List;

/** What two processes are measured at. */
record Scenario(Medium medium, Kind kind, int size) {
    static final int SMALL = 64;
    static final int MIB = 1 << 20;
    static final int LARGEST = 4 * MIB;
    static final List<Integer> SIZES = List.of(SMALL, 1 << 10, 16 << 10, 128 << 10, MIB, LARGEST);
    /** Pings a second, which the slowest contender can keep up with. */
    static final int RATE = 2000;

    private static final int SLEEPING_RATE = 1000;

    enum Medium {
        LOOPBACK("UDP"),
        MEMORY("shared memory"),
        ETHERNET("MTU 1500");

        private final String title;

        Medium(String title) {
            this.title = title;
        }

        Scenario roundTrip(int size) {
            return new Scenario(this, Kind.ROUND_TRIP, size);
        }

        Scenario touchedRoundTrip(int size) {
            return new Scenario(this, Kind.TOUCHED_ROUND_TRIP, size);
        }

        Scenario paced() {
            return new Scenario(this, Kind.PACED, SMALL);
        }

        Scenario imu() {
            return new Scenario(this, Kind.IMU, ImuValues.LENGTH);
        }

        Scenario imuAt1kHz() {
            return new Scenario(this, Kind.IMU_AT_1_KHZ, ImuValues.LENGTH);
        }

        Scenario stream(int size) {
            return new Scenario(this, Kind.STREAM, size);
        }
    }

    enum Kind {
        ROUND_TRIP("round trip"),
        /** Through memory, where the others leave all but the number alone. */
        TOUCHED_ROUND_TRIP("touched round trip"),
        PACED("paced round trip"),
        IMU("Imu round trip"),
        /** Both ends sleep between pings. */
        IMU_AT_1_KHZ("Imu at 1 kHz"),
        STREAM("throughput");

        private final String title;

        Kind(String title) {
            this.title = title;
        }
    }

    static String nameOfSize(int bytes) {
        return bytes >= MIB ? (bytes >> 20) + " MiB" : bytes >= 1 << 10 ? (bytes >> 10) + " KiB" : bytes + " B";
    }

    Workload workload(Duration duration) {
        int rate = kind == Kind.PACED ? RATE : sleeps() ? SLEEPING_RATE : 0;
        return new Workload(isStream(), size, rate, sleeps(), touches(), duration);
    }

    boolean sleeps() {
        return kind == Kind.IMU_AT_1_KHZ;
    }

    boolean isStream() {
        return kind == Kind.STREAM;
    }

    boolean touches() {
        return medium != Medium.MEMORY || kind == Kind.TOUCHED_ROUND_TRIP || (isStream() && size > SMALL);
    }

    String title() {
        return medium.title + " " + kind.title + (size == ImuValues.LENGTH ? "" : " " + nameOfSize(size));
    }
}
