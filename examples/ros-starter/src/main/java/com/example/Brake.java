package com.example;

import com.example.my_robot.msg.BrakeState;
import dev.gyre.DataWriter;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeParameter;
import dev.gyre.ros2.ParameterRules;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.sensor_msgs.msg.Range;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Says ten times a second whether the robot must brake: for an obstacle, or because its sensor has gone quiet. */
public final class Brake {
    private final BrakeState message = new BrakeState();
    private final Node node;
    private final NodeParameter<Double> stopDistance;
    private final NodeParameter<Long> sensorTimeoutMs;
    private final DataWriter<BrakeState, ?> publisher;
    private float distance = Float.NaN;
    private long heardNs;

    /** It takes its node from the caller, so that a test can give it one too. */
    public Brake(Node node) {
        this.node = node;
        stopDistance = node.requiredParameter(
                "stop_distance", Double.class, ParameterRules.none().description("m").range(0.0, 10.0));
        sensorTimeoutMs = node.parameter("sensor_timeout_ms", 500);
        publisher = node.publisher("brake", BrakeState.TYPE, QosProfiles.DEFAULT);
        node.subscription("range", Range.TYPE, QosProfiles.SENSOR_DATA, (range, _) -> {
            distance = range.range();
            heardNs = node.clock().nowNs();
        });
        node.clock().onJump(_ -> distance = Float.NaN);
        node.timer(Duration.ofMillis(100), this::publish);
    }

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("brake");
            new Brake(node);
            ros.executor(node).spin();
        }
    }

    private void publish() {
        long quietMs = TimeUnit.NANOSECONDS.toMillis(node.clock().nowNs() - heardNs);
        if (Float.isNaN(distance) || quietMs > sensorTimeoutMs.get()) {
            message.state = BrakeState.NO_SENSOR;
        } else {
            message.state = distance < stopDistance.get() ? BrakeState.OBSTACLE : BrakeState.CLEAR;
        }
        node.now(message.header.stamp);
        var _ = publisher.write(message);
    }
}
