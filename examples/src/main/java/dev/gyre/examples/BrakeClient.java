package dev.gyre.examples;

import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.std_srvs.srv.SetBool;
import dev.gyre.ros2.std_srvs.srv.SetBoolRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Calls {@code set_brake} once. A client needs no executor. */
public final class BrakeClient {
    private BrakeClient() {}

    public static void main(String[] args) throws InterruptedException {
        System.exit(run(args));
    }

    private static int run(String[] args) throws InterruptedException {
        try (var ros = Ros.open(args)) {
            var request = new SetBoolRequest();
            request.data = ros.arguments().equals(List.of("on"));
            if (!request.data && !ros.arguments().equals(List.of("off"))) {
                System.err.println("Usage: BrakeClient on|off [--ros-args ...]");
                return 2;
            }
            // This node is never spun, so it could not answer the parameter services.
            var node = ros.node("brake_client", NodeOptions.defaults().standardServices(false));
            var timeout = Duration.ofMillis(node.parameter("timeout_ms", 5000).get());
            var response = node.client("set_brake", SetBool.TYPE).call(request, timeout);
            System.out.println(response.message);
            return response.success ? 0 : 1;
        } catch (TimeoutException e) {
            System.err.println(e.getMessage());
            return 1;
        }
    }
}
