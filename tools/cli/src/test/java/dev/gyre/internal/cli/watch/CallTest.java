package dev.gyre.internal.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.ros2.Node;
import dev.gyre.ros2.std_srvs.srv.Empty;
import dev.gyre.ros2.std_srvs.srv.EmptyResponse;
import dev.gyre.ros2.std_srvs.srv.SetBool;
import dev.gyre.ros2.std_srvs.srv.SetBoolResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CallTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @Test
    void printsTheReply() {
        Node node = scene.ros().node("motor");
        node.service("~/enable", SetBool.TYPE, request -> {
            var response = new SetBoolResponse();
            response.success = request.data;
            response.message = "on\033c";
            return response;
        });
        Thread.ofPlatform().daemon().start(scene.ros().executor(node)::spin);

        Run yaml = scene.run(new CallCommand(), "/motor/enable std_srvs/srv/SetBool", "data: true");
        Run json = scene.run(new CallCommand(), "enable std_srvs/SetBool --json --ros-args -r __ns:=/motor");

        assertThat(yaml.succeeds().output()).isEqualTo("success: true\nmessage: \"on\\ec\"\n");
        assertThat(json.succeeds().json())
                .containsExactly(Run.parse("{\"success\": false, \"message\": \"on\\u001bc\"}"));
    }

    @Test
    void anEmptyReplyIsAnEmptyMapping() {
        Node node = scene.ros().node("motor");
        node.service("reset", Empty.TYPE, _ -> new EmptyResponse());
        Thread.ofPlatform().daemon().start(scene.ros().executor(node)::spin);

        Run yaml = scene.run(new CallCommand(), "/reset std_srvs/srv/Empty");
        Run json = scene.run(new CallCommand(), "/reset std_srvs/srv/Empty {} --json");

        assertThat(yaml.succeeds().output()).isEqualTo("{}\n");
        assertThat(json.succeeds().output()).isEqualTo("{}\n");
    }

    @Test
    void failsWithoutAReply() {
        Run timed = scene.run(new CallCommand(), "/absent std_srvs/Trigger --timeout 0.2");
        Run stopped = scene.run(new CallCommand(), "/absent std_srvs/Trigger").signal();

        assertThat(timed.endsWith(1).errors()).contains("No server of /absent appeared");
        assertThat(stopped.endsWith(1).errors()).contains("stopped before /absent answered");
    }

    @Test
    void refusesBadInput() {
        assertThat(scene.run(new CallCommand(), "/a std_msgs/msg/String")
                        .endsWith(2)
                        .errors())
                .contains("pkg/srv/Name");
        assertThat(scene.run(new CallCommand(), "/a std_srvs/SetBool", "data: maybe")
                        .endsWith(2)
                        .errors())
                .contains("SetBool_Request.data needs true or false");
    }
}
