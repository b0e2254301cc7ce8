package dev.gyre.interop.behaviour;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.InstanceState;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Status;
import dev.gyre.WriteResult;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;
import java.util.function.Consumer;

/** A Gyre participant that does what its standard input says. {@link Endpoint} describes the commands. */
final class CommandedGyre {
    private static final Duration MAX_BLOCKING_TIME = Duration.ofSeconds(60);

    private final Participant participant;
    private final Map<Integer, TypedWriter<?>> writers = new HashMap<>();
    private final Map<Integer, DataReader<?>> readers = new HashMap<>();

    private CommandedGyre(Participant participant) {
        this.participant = participant;
    }

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        try (Participant participant = Participant.open(Setup.options(System.getenv()))) {
            var peer = new CommandedGyre(participant);
            var words = new Scanner(System.in, StandardCharsets.UTF_8);
            while (words.hasNext()) {
                peer.obey(words.nextInt(), words.next(), words);
            }
        }
    }

    private void obey(int id, String verb, Scanner words) {
        switch (verb) {
            case "writer" -> addWriter(id, words.next(), KeyedType.named(words.next()), QosWords.parse(words));
            case "reader", "idle-reader" ->
                addReader(
                        id, words.next(), KeyedType.named(words.next()), QosWords.parse(words), verb.equals("reader"));
            case "partition" -> readers.get(id).qos(readers.get(id).qos().partitions(words.next()));
            case "write" -> writers.get(id).write(new Sample(words.next(), words.nextInt(), words.nextInt()));
            case "dispose" -> writers.get(id).dispose(words.next());
            case "unregister" -> writers.get(id).unregister(words.next());
            case "assert" -> writers.get(id).writer().assertLiveliness();
            case "assert-participant" -> participant.assertLiveliness();
            case "count" -> {
                dev.gyre.Endpoint endpoint = readers.containsKey(id)
                        ? readers.get(id)
                        : writers.get(id).writer();
                System.out.println(id + " count " + endpoint.metrics().count(Counter.valueOf(words.next())));
            }
            case "delete" -> writers.remove(id).writer().close();
            default -> throw new IllegalArgumentException(verb);
        }
    }

    private <T, V, B> void addWriter(int id, String topic, KeyedType<T, V, B> type, Qos qos) {
        DataWriter<T, B> writer =
                participant.writer(participant.topic(topic, type.type()), qos.maxBlockingTime(MAX_BLOCKING_TIME));
        Consumer<String> events = watch(id, writer);
        writer.watch(Status.LivelinessLost.class, _ -> events.accept("liveliness-lost"));
        writers.put(id, new TypedWriter<>(writer, type));
    }

    private <T, V, B> void addReader(int id, String topic, KeyedType<T, V, B> type, Qos qos, boolean takes) {
        DataReader<V> reader = participant.reader(participant.topic(topic, type.type()), qos);
        Consumer<String> events = watch(id, reader);
        reader.watch(
                Status.LivelinessChanged.class,
                status -> events.accept("liveliness " + status.alive() + " " + status.notAlive()));
        readers.put(id, reader);
        var printer = new Printer<>(type, events);
        Thread.ofPlatform().daemon().start(() -> {
            while (takes && reader.waitForData(Qos.INFINITE)) {
                reader.poll(printer, Integer.MAX_VALUE);
            }
        });
    }

    /** Prints the statuses that writers and readers share, and returns the way to print other events. */
    private static Consumer<String> watch(int id, dev.gyre.Endpoint endpoint) {
        Consumer<String> events = event -> System.out.println(id + " " + event);
        endpoint.watch(Status.Matched.class, status -> events.accept("matched " + status.current()));
        endpoint.watch(Status.DeadlineMissed.class, _ -> events.accept("deadline-missed"));
        endpoint.watch(
                Status.IncompatibleQos.class,
                status ->
                        status.lastConflicts().forEach(conflict -> events.accept("incompatible " + conflict.policy())));
        return events;
    }

    private record TypedWriter<T>(DataWriter<T, ?> writer, KeyedType<T, ?, ?> type) {
        void write(Sample sample) {
            check(writer.write(type.fill(sample)));
        }

        void dispose(String key) {
            check(writer.dispose(type.fill(new Sample(key, 0))));
        }

        void unregister(String key) {
            check(writer.unregister(type.fill(new Sample(key, 0))));
        }

        private static void check(WriteResult result) {
            if (result != WriteResult.WRITTEN) {
                throw new AssertionError(result);
            }
        }
    }

    private record Printer<V>(KeyedType<?, V, ?> type, Consumer<String> events) implements SampleHandler<V> {
        @Override
        public void onSample(V view, SampleInfo info) {
            events.accept("sample " + type.check(view));
        }

        @Override
        public void onInstanceState(V key, SampleInfo info) {
            if (info.instanceState() != InstanceState.ALIVE) {
                boolean isDisposed = info.instanceState() == InstanceState.NOT_ALIVE_DISPOSED;
                events.accept((isDisposed ? "disposed " : "no-writers ") + type.key(key));
            }
        }
    }
}
