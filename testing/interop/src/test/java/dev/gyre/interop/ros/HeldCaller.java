package dev.gyre.interop.ros;

import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import example_interfaces.srv.AddTwoInts;
import example_interfaces.srv.AddTwoIntsRequest;
import java.time.Duration;
import java.util.Map;

/** Makes a call with no time limit that a peer of {@link RosIT} never answers, and prints how it ends. */
final class HeldCaller {
    static final Duration LEASE = Duration.ofSeconds(4);

    private HeldCaller() {}

    public static void main(String[] peer) throws InterruptedException {
        var participant = ParticipantOptions.defaults().leaseDuration(LEASE);
        try (Ros ros = Ros.open(RosOptions.defaults().environment(Map.of()).participant(participant))) {
            var client = ros.node("held").client("/" + peer[0] + "/add_two_ints", AddTwoInts.TYPE);
            client.waitForService(Qos.INFINITE);
            var call = client.callAsync(new AddTwoIntsRequest(), Qos.INFINITE);
            Thread.sleep(Duration.ofSeconds(1));
            System.out.println(call.isDone() ? "ended early" : "waiting");
            System.out.println(call.handle((_, failure) -> failure).join());
        }
    }
}
