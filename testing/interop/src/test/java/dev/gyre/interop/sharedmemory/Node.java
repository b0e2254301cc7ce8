package dev.gyre.interop.sharedmemory;

import static dev.gyre.internal.testbed.Retry.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process that runs {@link NodeMain}. Commands are queued, and a question waits for all that came before it. */
final class Node {
    private static final int STATUS_KILLED = 128 + 9;

    final Child process;

    private final Queue<String> unanswered = new ArrayDeque<>();
    private final Map<String, String> lastAnswers = new HashMap<>();
    private boolean wasEnded;

    Node(Child process) {
        this.process = process;
    }

    Node seed(long seed) {
        return tell("seed", seed);
    }

    Node lease(Duration lease) {
        return tell("lease", lease.toMillis());
    }

    Node group(int group) {
        return tell("group", group);
    }

    Node udpOnly() {
        return tell("udp-only");
    }

    /** Opens the participant, with the options given so far. */
    Node open() {
        return tell("open");
    }

    Node writer(Flow flow) {
        return tell("writer", flow);
    }

    Node reader(Flow flow, Habit habit) {
        return tell("reader", flow, habit);
    }

    /** Makes a reader that keeps its newest frames in hand. A node has one at most. */
    Node hoarder(Flow flow, int frames) {
        return tell("hoarder", flow, frames);
    }

    /** Writes frames, waiting for as long as the writer is held back. */
    Node write(Flow flow, int count, int size) {
        return tell("write", flow, count, size);
    }

    /** Starts {@link Traffic} on all its writers but that of {@link Flow#HOARDED}. */
    Node startTraffic(int maxSize) {
        return tell("traffic", maxSize);
    }

    Node sprint(Duration time) {
        return tell("sprint", time.toMillis());
    }

    Node stopTraffic() {
        return tell("quiet");
    }

    Node closeParticipant() {
        return tell("close");
    }

    int queuedCommands() {
        return unanswered.size();
    }

    void awaitNextCommand() {
        String command = unanswered.remove();
        lastAnswers.put(command, process.awaitAnswer(command));
    }

    Node awaitCommands() {
        while (!unanswered.isEmpty()) {
            awaitNextCommand();
        }
        return this;
    }

    /** The prefix of its GUIDs, in hexadecimal. */
    String name() {
        return answerTo("open");
    }

    /** One that was killed before it told its name has none. */
    boolean isNamed(String name) {
        return name.equals(lastAnswers.get("open"));
    }

    /** The name of its writer's file. */
    String file(Flow flow) {
        return "gyre-" + answerTo("writer " + flow);
    }

    /** By the name of each reader's node. */
    Map<String, DataPath> writerPaths(Flow flow) {
        return paths(ask("writer-paths", flow));
    }

    /** By the name of each writer's node. */
    Map<String, DataPath> readerPaths(Flow flow) {
        return paths(ask("reader-paths", flow));
    }

    long writerCount(Flow flow, Counter counter) {
        return Long.parseLong(ask("writer-count", flow, counter));
    }

    long readerCount(Flow flow, Counter counter) {
        return Long.parseLong(ask("reader-count", flow, counter));
    }

    long written(Flow flow) {
        return Long.parseLong(ask("written", flow));
    }

    Received received(Flow flow, Node writer) {
        return Received.parse(ask("received", flow, writer.name()));
    }

    /** The numbers of the frames that its hoarder has in hand, each of which it verifies again. */
    List<Long> hoarded() {
        return words(ask("hoarded")).map(Long::valueOf).toList();
    }

    /** Waits until both sides report a path, and what the writer writes next will reach all its readers. */
    void awaitPath(Flow flow, Node reader, DataPath path) {
        eventually(() -> {
            Map<String, DataPath> paths = writerPaths(flow);
            assertThat(paths).as("the writer's paths").containsEntry(reader.name(), path);
            assertThat(reader.readerPaths(flow)).as("the reader's paths").containsEntry(name(), path);
            assertThat(ask("confirmed", flow, paths.size())).isEqualTo("true");
        });
    }

    void awaitUnmatched(Flow flow, Node reader) {
        eventually(() -> assertThat(writerPaths(flow)).doesNotContainKey(reader.name()));
    }

    /** Waits until its reader has the last frame that a writer has written by now, and tells what it has had. */
    Received awaitCaughtUp(Flow flow, Node writer) {
        long written = writer.written(flow);
        eventually(() -> assertThat(received(flow, writer).last())
                .as("the last frame of %s that %s has from %s", flow, name(), writer.name())
                .isGreaterThanOrEqualTo(written));
        return received(flow, writer);
    }

    /** Waits until its reader has each frame that a writer has written, which must be all that it will write. */
    void awaitEveryFrame(Flow flow, Node writer) {
        assertThat(awaitCaughtUp(flow, writer)).isEqualTo(Received.allUpTo(writer.written(flow)));
    }

    void pause() {
        process.signal("STOP");
    }

    void resume() {
        process.signal("CONT");
    }

    /** Sends SIGKILL, and fails if the process had ended by itself. */
    void kill() {
        assertThat(process.kill()).as("the exit status of %d", process.pid()).isEqualTo(STATUS_KILLED);
        wasEnded = true;
        process.remainingAnswers().forEach(answer -> lastAnswers.put(unanswered.remove(), answer));
    }

    /** Has it call {@link System#exit}, and returns the exit status. */
    int exit() {
        tell("exit");
        wasEnded = true;
        return process.awaitExit();
    }

    /** Sends SIGTERM, and returns the exit status. */
    int terminate() {
        process.signal("TERM");
        wasEnded = true;
        return process.awaitExit();
    }

    /** Whether it ended by itself, or its engine caught an exception. */
    boolean hasFailed() {
        return (!wasEnded && !process.isAlive()) || process.log().stream().anyMatch(l -> l.startsWith("gyre: error"));
    }

    static Map<String, DataPath> allOn(DataPath path, Collection<Node> nodes) {
        return nodes.stream().collect(toMap(Node::name, _ -> path));
    }

    @Override
    public String toString() {
        return "Process " + process.pid() + " (" + lastAnswers.getOrDefault("open", "unnamed") + ")";
    }

    private Node tell(Object... words) {
        String command = line(words);
        unanswered.add(command);
        process.send(command);
        return this;
    }

    private String ask(Object... words) {
        return tell(words).awaitCommands().lastAnswers.remove(line(words));
    }

    private String answerTo(String command) {
        while (!lastAnswers.containsKey(command)) {
            awaitNextCommand();
        }
        return lastAnswers.get(command);
    }

    private static String line(Object... words) {
        return Arrays.stream(words).map(Object::toString).collect(Collectors.joining(" "));
    }

    private static Map<String, DataPath> paths(String answer) {
        return words(answer)
                .map(path -> path.split("=", -1))
                .collect(toMap(path -> path[0], path -> DataPath.valueOf(path[1])));
    }

    private static Stream<String> words(String line) {
        return Arrays.stream(line.split(" ", -1)).filter(word -> !word.isEmpty());
    }
}
