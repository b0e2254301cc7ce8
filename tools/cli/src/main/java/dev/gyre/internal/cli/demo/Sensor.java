package dev.gyre.internal.cli.demo;

/** The streams of the demo. */
enum Sensor {
    IMU("imu", "imu", 1000),
    JOINTS("joints", "joint_states", 1000),
    CAMERA("frame", "image_raw", 30);

    private final String key;
    private final String topic;
    private final int rate;

    Sensor(String key, String topic, int rate) {
        this.key = key;
        this.topic = topic;
        this.rate = rate;
    }

    /** What its figures' names start with. */
    String key() {
        return key;
    }

    /** Relative to the robot's namespace. */
    String topic() {
        return topic;
    }

    /** Samples a second. */
    int rate() {
        return rate;
    }
}
