package dev.gyre.ros2;

/** A step of a {@link NodeClock}. */
public interface TimeJump {
    /** What made the step. */
    enum Kind {
        BACKWARD,
        FORWARD,
        /** {@code use_sim_time} has become true. */
        TO_SIMULATED_TIME,
        /** {@code use_sim_time} has become false. */
        TO_WALL_CLOCK
    }

    Kind kind();

    long beforeNs();

    long afterNs();
}
