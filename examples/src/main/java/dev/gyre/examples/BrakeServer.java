package dev.gyre.examples;

import dev.gyre.ros2.Ros;
import dev.gyre.ros2.std_srvs.srv.SetBool;
import dev.gyre.ros2.std_srvs.srv.SetBoolRequest;
import dev.gyre.ros2.std_srvs.srv.SetBoolResponse;

/** Offers {@code set_brake}, which engages or releases a brake. */
public final class BrakeServer {
    private boolean isEngaged;

    private BrakeServer() {}

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("brake");
            node.service("set_brake", SetBool.TYPE, new BrakeServer()::set);
            ros.executor(node).spin();
        }
    }

    private SetBoolResponse set(SetBoolRequest request) {
        var response = new SetBoolResponse();
        response.success = true;
        response.message =
                "The brake is " + (request.data == isEngaged ? "already " : "now ") + (request.data ? "on" : "off");
        isEngaged = request.data;
        return response;
    }
}
