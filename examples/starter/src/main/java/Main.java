import com.example.Range; // generated from Range.idl
import dev.gyre.*;

void main() {
    try (var participant = Participant.open(ParticipantOptions.defaults().localhostOnly(true))) {
        var topic = participant.topic("range", Range.TYPE);
        var writer = participant.writer(topic, Qos.reliable().keepLast(10));
        var reader = participant.reader(topic, Qos.bestEffort());

        try (var loan = writer.loan(256)) { // built in the writer's history
            loan.builder().frameId("base").metres(1.5f);
            var _ = loan.publish(); // a keep-last writer always has room
        }
        reader.waitForData(Duration.ofSeconds(1));
        reader.poll((view, info) -> IO.println(view.metres()), 16); // read where it lies
    }
}
