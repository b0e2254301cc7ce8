package dev.gyre.interop.sharedmemory;

import static java.util.stream.Collectors.joining;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Topic;
import interop.Frame;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * The program of a {@link Node}: one participant, with at most one writer and one reader of each flow. It answers each
 * line of standard input with one line. On standard error it notes each time that it meets a peer, and each gap.
 */
final class NodeMain {
    private static final String DONE = "done";

    private final Map<Flow, FrameWriter> writers = new EnumMap<>(Flow.class);
    private final Map<Flow, FrameReader> readers = new EnumMap<>(Flow.class);
    private SplittableRandom random = new SplittableRandom(0);
    private ParticipantOptions options = ParticipantOptions.defaults();
    private Participant participant;
    private Traffic traffic;
    private Hoard hoard;

    private NodeMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> fail(failure));
        var node = new NodeMain();
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Iterator<String> words = List.of(line.split(" ", -1)).iterator();
            System.out.println(node.answer(words.next(), words));
        }
    }

    static void fail(Throwable failure) {
        failure.printStackTrace();
        Runtime.getRuntime().halt(1);
    }

    /** A node's name is the prefix that its GUIDs share. */
    static String nodeOf(Guid guid) {
        return hex(guid).substring(0, 24);
    }

    private String answer(String verb, Iterator<String> words) throws InterruptedException {
        return switch (verb) {
            case "open" -> open();
            case "writer" -> addWriter(flow(words));
            case "writer-paths" -> paths(writers.get(flow(words)).endpoint);
            case "reader-paths" -> paths(readers.get(flow(words)).endpoint);
            case "writer-count" -> count(writers.get(flow(words)).endpoint, words.next());
            case "reader-count" -> count(readers.get(flow(words)).endpoint, words.next());
            case "confirmed" ->
                Boolean.toString(writers.get(flow(words)).endpoint.waitForMatch(integer(words), Duration.ZERO));
            case "written" -> Long.toString(writers.get(flow(words)).written());
            case "received" -> readers.get(flow(words)).received(words.next()).format();
            case "hoarded" -> hoard.verify().stream().map(Object::toString).collect(joining(" "));
            default -> {
                obey(verb, words);
                yield DONE;
            }
        };
    }

    private void obey(String verb, Iterator<String> words) throws InterruptedException {
        switch (verb) {
            case "seed" -> random = new SplittableRandom(Long.parseLong(words.next()));
            case "lease" -> options = options.leaseDuration(Duration.ofMillis(integer(words)));
            case "group" -> options = options.sharedMemoryGroup(words.next());
            case "udp-only" -> options = options.sharedMemory(false);
            case "reader" -> start(addReader(flow(words)), Habit.valueOf(words.next()));
            case "hoarder" -> startHoarding(addReader(flow(words)), integer(words));
            case "write" -> writers.get(flow(words)).write(integer(words), integer(words));
            case "traffic" -> startTraffic(integer(words));
            case "sprint" -> traffic.sprint(Duration.ofMillis(integer(words)));
            case "quiet" -> traffic.stop();
            case "close" -> participant.close();
            case "exit" -> System.exit(0);
            default -> throw new IllegalArgumentException(verb);
        }
    }

    private String open() {
        participant = Participant.open(options);
        participant.watch(BuiltinTopic.PARTICIPANT, peer -> System.err.println("met " + nodeOf(peer.guid())));
        return nodeOf(participant.guid());
    }

    private String addWriter(Flow flow) {
        var endpoint = participant.writer(topic(flow), flow.writerQos());
        writers.put(flow, new FrameWriter(endpoint, random.split()));
        return hex(endpoint.guid());
    }

    private FrameReader addReader(Flow flow) {
        readers.put(flow, new FrameReader(participant.reader(topic(flow), flow.readerQos()), flow));
        return readers.get(flow);
    }

    private void start(FrameReader reader, Habit habit) {
        switch (habit) {
            case POLLING -> reader.startPolling();
            case SLEEPING -> reader.startSleeping();
            case HANDING_OVER -> reader.startTaking(new Releaser(random.split())::add);
        }
    }

    private void startHoarding(FrameReader reader, int capacity) {
        hoard = new Hoard(capacity);
        reader.startTaking(hoard::add);
    }

    private void startTraffic(int maxSize) {
        List<FrameWriter> busy = writers.keySet().stream()
                .filter(flow -> flow != Flow.HOARDED)
                .map(writers::get)
                .toList();
        traffic = new Traffic(busy, random.split(), maxSize);
    }

    private Topic<Frame, Frame.View, Frame.Builder> topic(Flow flow) {
        return participant.topic(flow.name(), flow.type());
    }

    private static String paths(Endpoint endpoint) {
        return endpoint.paths().entrySet().stream()
                .map(path -> nodeOf(path.getKey()) + "=" + path.getValue())
                .collect(joining(" "));
    }

    private static String count(Endpoint endpoint, String counter) {
        return Long.toString(endpoint.metrics().count(Counter.valueOf(counter)));
    }

    private static String hex(Guid guid) {
        return HexFormat.of().toHexDigits(guid.high()) + HexFormat.of().toHexDigits(guid.low());
    }

    private static Flow flow(Iterator<String> words) {
        return Flow.valueOf(words.next());
    }

    private static int integer(Iterator<String> words) {
        return Integer.parseInt(words.next());
    }
}
