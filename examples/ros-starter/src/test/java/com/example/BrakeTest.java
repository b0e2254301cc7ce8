package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.my_robot.msg.BrakeState;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.sensor_msgs.msg.Range;
import dev.gyre.ros2.testing.TestRos;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** These tests open no socket and never sleep: time passes only in {@code advance}. */
class BrakeTest {
    private static final Duration PERIOD = Duration.ofMillis(100);

    @AutoClose
    private final TestRos ros = TestRos.open("--ros-args", "--params-file", "config/brake.yaml");

    private List<BrakeState> states;

    @BeforeEach
    void start() {
        new Brake(ros.node("brake"));
        states = ros.record("brake", BrakeState.TYPE);
    }

    @Test
    void brakesForAnObstacle() {
        measure(0.4f);
        ros.advance(PERIOD);

        assertEquals(BrakeState.OBSTACLE, states.getLast().state);
        assertEquals(TestRos.START.plus(PERIOD), Times.toInstant(states.getLast().header.stamp));
    }

    @Test
    void brakesWhenTheSensorGoesQuiet() {
        measure(3);
        ros.advance(PERIOD.multipliedBy(3));

        assertEquals(
                List.of(BrakeState.CLEAR, BrakeState.CLEAR, BrakeState.NO_SENSOR),
                states.stream().map(message -> message.state).toList());
    }

    @Test
    void followsAChangeOfItsParameter() throws Exception {
        ros.node("operator").parameterClient("brake").set("stop_distance", 5.0, Duration.ofSeconds(1));
        measure(3);
        ros.advance(PERIOD);

        assertEquals(BrakeState.OBSTACLE, states.getLast().state);
    }

    private void measure(float metres) {
        var range = new Range();
        range.range = metres;
        ros.publish("range", Range.TYPE, range);
    }
}
