package dev.gyre.internal.cli.demo;

import dev.gyre.Qos;

/** The streams of the demo. */
enum Sensor {
    IMU("imu", 1000),
    CAMERA("frame", 30);

    static final Qos QOS = Qos.reliable().keepAll();

    private final String topicName;
    private final int rate;

    Sensor(String topicName, int rate) {
        this.topicName = topicName;
        this.rate = rate;
    }

    String topicName() {
        return topicName;
    }

    /** Samples a second. */
    int rate() {
        return rate;
    }
}
