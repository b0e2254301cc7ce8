package dev.gyre.interop.sharedmemory;

import static java.util.stream.Collectors.joining;

import dev.gyre.internal.testbed.Network;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** One test's private network and {@code /dev/shm}, and its nodes. The test fails if any of them did. */
final class Host implements AfterEachCallback, TestExecutionExceptionHandler {
    /** For a node that is to be missed soon. */
    static final Duration SHORT_LEASE = Duration.ofSeconds(1);

    private static final int LINES_SHOWN = 60;

    final Network network = new Network();
    final Container container = new Container(network);

    private final List<Node> nodes = new ArrayList<>();

    Node start() {
        return start(container);
    }

    Node start(Container where) {
        return start(where, List.of());
    }

    /** Starts a node as a user who needs no account, and whose own group has the same number. */
    Node startAs(int user, int extraGroup) {
        return start(container, List.of("--reuid=" + user, "--regid=" + user, "--groups=" + extraGroup));
    }

    /** All that were started, dead or alive. */
    List<Node> nodes() {
        return List.copyOf(nodes);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) {
        List<Node> telling = nodes.stream()
                .filter(node -> node.process.isAlive() || node.hasFailed())
                .toList();
        throw new AssertionError(failure.getMessage() + "\n" + logsOf(telling), failure);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        List<Node> failed = nodes.stream().filter(Node::hasFailed).toList();
        nodes.forEach(node -> node.process.kill());
        network.close();
        if (!failed.isEmpty()) {
            throw new AssertionError("These nodes failed:\n" + logsOf(failed));
        }
    }

    private Node start(Container where, List<String> identity) {
        // A paused node would not see its input end, and so would outlive a test run that is cut short.
        List<String> command = Stream.of(List.of("setpriv", "--pdeathsig=KILL"), identity, NodeImage.command())
                .flatMap(List::stream)
                .toList();
        nodes.add(new Node(where.start(command)));
        return nodes.getLast();
    }

    private static String logsOf(List<Node> nodes) {
        return nodes.stream().map(node -> node + ":\n" + endOfLog(node)).collect(joining("\n"));
    }

    private static String endOfLog(Node node) {
        List<String> log = node.process.log();
        return String.join("\n", log.subList(Math.max(0, log.size() - LINES_SHOWN), log.size()));
    }
}
