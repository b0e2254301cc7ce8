package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.PolicyConflict.Policy;
import dev.gyre.Qos;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** One test's private network and the peers in it. A failure shows what each of them said. */
final class Peers implements AfterEachCallback, TestExecutionExceptionHandler {
    final Network network = new Network();

    private final List<Program> programs = new ArrayList<>();

    Peer start(Vendor vendor) {
        programs.add(network.start(vendor.command()));
        return new Peer(programs.getLast());
    }

    Peer start(Vendor vendor, Network host, Setup setup) {
        programs.add(host.start(setup.command(vendor)));
        return new Peer(programs.getLast());
    }

    /** Every endpoint of this peer announces the user data. */
    Peer startWithUserData(Vendor vendor, String userData) {
        var command = new ArrayList<>(List.of("env", "PEER_USER_DATA=" + userData));
        command.addAll(vendor.command());
        programs.add(network.start(command));
        return new Peer(programs.getLast());
    }

    Ends start(Direction direction) {
        return new Ends(start(direction.writing), start(direction.reading));
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) {
        String said = programs.stream().map(Program::toString).collect(Collectors.joining("\n"));
        throw new AssertionError(context.getDisplayName() + " failed with these peers:\n" + said, failure);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        network.close();
    }

    /** The two processes of a {@link Direction}. */
    record Ends(Peer writing, Peer reading) {
        Pair match(Topic topic, Qos qos) {
            return match(topic, qos, qos);
        }

        /** Makes a writer and a reader, and waits until each knows of the other. */
        Pair match(Topic topic, Qos offered, Qos requested) {
            Pair pair = create(topic, offered, requested);
            pair.writer().await("matched 1");
            pair.reader().await("matched 1");
            return pair;
        }

        /** Makes a writer and a reader, each of which must blame the policy and not match. */
        void mismatch(Topic topic, Qos offered, Qos requested, Policy policy) {
            Pair pair = create(topic, offered, requested);
            for (Endpoint endpoint : List.of(pair.writer(), pair.reader())) {
                endpoint.await("incompatible " + policy);
                assertThat(endpoint.events()).doesNotContain("matched 1");
            }
        }

        Pair create(Topic topic, Qos offered, Qos requested) {
            return new Pair(writing.writer(topic, offered), reading.reader(topic, requested));
        }
    }

    record Pair(Writer writer, Reader reader) {}
}
