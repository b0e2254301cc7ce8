package dev.gyre.internal.omg;

import dev.gyre.Endpoint;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Status;
import dev.gyre.Topic;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.xtypes.TypeDialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Publishes or subscribes to a type from an XML file, and prints what happens in the words that the suite looks for. */
@Command(name = "gyre_test_main", sortOptions = false)
public final class TestApplication implements Callable<Integer> {
    private static final Duration WRITE_PERIOD = Duration.ofSeconds(1);
    private static final Duration READ_PERIOD = Duration.ofMillis(100);

    private final Consumer<String> out;
    private final CountDownLatch stopped = new CountDownLatch(1);

    @Option(names = "-P", description = "Publish.")
    private boolean publishes;

    @Option(names = "-S", description = "Subscribe.")
    private boolean subscribes;

    @Option(names = "-d", paramLabel = "DOMAIN")
    private int domain;

    @Option(names = "-t", paramLabel = "TOPIC")
    private String topicName = "test";

    @Option(names = "-X", paramLabel = "FILE", required = true, description = "The types, in XML.")
    private Path types = Path.of("");

    @Option(names = "-y", paramLabel = "NAME", required = true, description = "The topic's type.")
    private String typeName = "";

    @Option(names = "-J", paramLabel = "FILE", description = "The sample to write or to expect, in JSON.")
    private @Nullable Path json;

    @Option(names = "-V", paramLabel = "FILE", description = "The same in XML, which is read if there is no JSON file.")
    private @Nullable Path xml;

    @Option(names = "-w", description = "Print each sample that is written.")
    private boolean printsWrites;

    @Option(names = "-v", paramLabel = "e|d", description = "With d, print the type's IDL and Gyre's log.")
    private String verbosity = "e";

    @Option(names = "--disable-type-info", description = "Announce only the type's name.")
    private boolean hidesType;

    @Option(names = "--type-object-version", paramLabel = "2")
    private int typeObjectVersion = 2;

    @Option(names = "--print-typeid")
    private boolean printsIdentifier;

    @Mixin
    private Policies policies = new Policies();

    @Option(names = "--localhost", description = "Keep to loopback.")
    private boolean isLocal;

    @Option(names = "--no-shm", description = "Use UDP on this host too.")
    private boolean avoidsSharedMemory;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true)
    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    private boolean asksForHelp;

    TestApplication(Consumer<String> out) {
        this.out = out;
    }

    public static void main(String[] arguments) {
        var application = new TestApplication(System.out::println);
        var ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            application.stop();
            var _ = await(ended, Duration.ofSeconds(5));
        }));
        int status = application.run(arguments);
        ended.countDown();
        System.exit(status);
    }

    /** Runs until it is {@linkplain #stop stopped} or fails, and returns the exit status. */
    int run(String... arguments) {
        return new CommandLine(this)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> {
                    out.accept("failed: " + failure);
                    return 1;
                })
                .execute(arguments);
    }

    void stop() {
        stopped.countDown();
    }

    @Override
    public Integer call() throws IOException {
        if (publishes == subscribes) {
            throw new IllegalArgumentException("give either -P to publish or -S to subscribe");
        }
        if (typeObjectVersion != 2) {
            throw new IllegalArgumentException("Gyre has only version 2 of TypeObjects");
        }
        if (!verbosity.equals("d")) {
            LogManager.getLogManager().reset(); // The suite would take an array's "[10]" in a warning for a sample.
        }
        DynamicType type = compile();
        var options = ParticipantOptions.defaults()
                .domain(domain)
                .localhostOnly(isLocal)
                .sharedMemory(!avoidsSharedMemory);
        try (var participant = Participant.open(options)) {
            out.accept("Create topic: " + topicName);
            var topic =
                    participant.topic(topicName, hidesType ? withoutTypeInformation(type.dataType()) : type.dataType());
            if (publishes) {
                publish(participant, topic, load(type));
            } else {
                subscribe(participant, topic, type);
            }
        }
        out.accept("Done.");
        return 0;
    }

    private DynamicType compile() throws IOException {
        String idl = XmlTypes.toIdl(Xml.read(types), typeName);
        if (verbosity.equals("d")) {
            out.accept(idl);
        }
        Path file = Files.writeString(Files.createTempFile("types", ".idl"), idl);
        try {
            var model = Sources.read(List.of(file), List.of())
                    .find(typeName.replaceFirst("^::", ""))
                    .orElseThrow();
            var compiled = TreeType.of(model);
            if (printsIdentifier) {
                var descriptor = Objects.requireNonNull(WireType.of(compiled).descriptor());
                out.accept("Type Object V2 - Equivalence Hash: "
                        + descriptor.identifiers(TypeDialect.STANDARD).complete());
            }
            return DynamicType.of(compiled);
        } finally {
            Files.delete(file);
        }
    }

    private static <T, V, B> DataType<T, V, B> withoutTypeInformation(DataType<T, V, B> described) {
        var type = (CdrType<T, V, B>) described;
        return new CdrType<>(type.shape(), type.newView(), type.newBuilder(), type.copy(), type::copyOf, null);
    }

    /** The suite leaves the choice of file to the application, and names some JSON files that it lacks. */
    private Sample load(DynamicType type) throws IOException {
        if (json != null && (xml == null || Files.exists(json))) {
            return Sample.fromJson(json, type);
        }
        return xml == null ? Sample.empty(type) : Sample.fromXml(xml, type);
    }

    private void publish(
            Participant participant, Topic<Map<String, Object>, DynamicData, DynamicBuilder> topic, Sample sample) {
        out.accept("Create writer for topic: %s type: %s".formatted(topicName, typeName));
        var writer = participant.writer(topic, policies.ofWriter());
        printStatuses(writer, "publication", "offered");
        do {
            if (writer.write(sample.members()) == WriteResult.WRITTEN && printsWrites) {
                out.accept(" Wrote:\n" + sample.type().dataType().viewOf(sample.members()));
            }
        } while (!await(stopped, WRITE_PERIOD));
    }

    /** The expected sample is loaded only when one arrives, since where none should, it need not suit the type. */
    private void subscribe(
            Participant participant, Topic<Map<String, Object>, DynamicData, DynamicBuilder> topic, DynamicType type)
            throws IOException {
        out.accept("Create reader for topic: " + topicName);
        var reader = participant.reader(topic, policies.ofReader());
        printStatuses(reader, "subscription", "requested");
        do {
            List<Map<String, Object>> received = new ArrayList<>();
            reader.poll(
                    (view, _) -> {
                        out.accept("sample_received()\n" + view);
                        received.add(type.dataType().copyOf(view));
                    },
                    Integer.MAX_VALUE);
            for (Map<String, Object> sample : received) {
                out.accept("Received sample is %sthe same as loaded"
                        .formatted(load(type).isSameAs(sample) ? "" : "not "));
            }
        } while (!await(stopped, READ_PERIOD));
    }

    private void printStatuses(Endpoint endpoint, String role, String side) {
        print(endpoint, "on_" + role + "_matched", Status.Matched.class, status -> "matched " + status.current());
        print(
                endpoint,
                "on_" + side + "_incompatible_qos",
                Status.IncompatibleQos.class,
                status -> status.lastConflicts().toString());
        print(
                endpoint,
                "on_" + side + "_deadline_missed",
                Status.DeadlineMissed.class,
                status -> "total " + status.total());
        print(
                endpoint,
                "on_inconsistent_topic",
                Status.InconsistentTopic.class,
                status -> Objects.requireNonNullElse(status.lastReason(), "the peer has " + status.lastTypeName()));
    }

    private <S extends Status> void print(
            Endpoint endpoint, String method, Class<S> kind, Function<S, String> details) {
        endpoint.watch(
                kind,
                status -> out.accept("%s() topic: '%s'  type: '%s' : %s"
                        .formatted(method, topicName, typeName, details.apply(status))));
    }

    private static boolean await(CountDownLatch latch, Duration timeout) {
        try {
            return latch.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
