package dev.gyre.ros2;

import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Participant;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsRequest;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NewClientsTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    /**
     * Cyclone DDS's requests do not name their reader, and nor do these, so the server must pair the endpoints by what they
     * announce. As the {@code ros2} command does, each client calls at once, before the server can know all of it.
     */
    @Test
    void aClientThatCallsAsSoonAsItIsMadeGetsItsReply() {
        Ros ros = system.open();
        Node server = ros.node("server");
        server.service("add", AddTwoInts.TYPE, request -> {
            var response = new AddTwoIntsResponse();
            response.sum = request.a + request.b;
            return response;
        });
        system.spin(ros, server);
        Participant caller = system.open(system.options()
                        .participant(system.options().participant().sharedMemory(false)))
                .participant();
        var requestTopic = caller.topic("rq/addRequest", AddTwoIntsRequest.TYPE);
        var replyTopic = caller.topic("rr/addReply", AddTwoIntsResponse.TYPE);
        var request = new AddTwoIntsRequest();

        for (request.a = 0; request.a < 100; request.a++) {
            try (var requests = caller.writer(requestTopic, QosProfiles.SERVICES)) {
                assertThat(requests.waitForMatch(1, PATIENCE)).isTrue();
                var _ = requests.write(request);
                try (var replies = caller.reader(replyTopic, QosProfiles.SERVICES)) {
                    long sum = next(replies, AddTwoIntsResponse.View::sum);
                    assertThat(sum).isEqualTo(request.a);
                }
            }
        }
    }
}
