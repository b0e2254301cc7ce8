package dev.gyre.interop.xtypes;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.EndpointData;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.model.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Gyre's end of {@code cyclone_relay.c}: it writes on in_N, and prints each verdict and what comes back on out_N. */
final class TypedPeer {
    static final Map<String, Object> NESTED = Map.of(
            "number",
            Map.of("second", Map.of("x", 1.5, "y", -2.0)),
            "colour",
            Map.of("blue", List.of(Map.of("x", 3.0))),
            "row",
            List.of(4, 5, 6),
            "label",
            "seven");

    private static final Qos QOS = Qos.reliable().transientLocal().representations(DataRepresentation.XCDR2);

    private final List<BooleanSupplier> reports = new ArrayList<>();
    private final Participant participant;

    private TypedPeer(Participant participant) {
        this.participant = participant;
    }

    /** The arguments are what to do, and for evolution the IDL file of Gyre's versions. */
    public static void main(String[] args) throws Exception {
        try (var participant = Participant.open(ParticipantOptions.defaults())) {
            var peer = new TypedPeer(participant);
            switch (args[0]) {
                case "evolve" -> peer.evolve(Sources.read(List.of(Path.of(args[1])), List.of()));
                case "teach" -> peer.exchange("taught", DynamicType.of(described.Mixed.TYPE), NESTED);
                case "survey" -> peer.survey(List.of(args).subList(1, args.length));
                case "learn" -> peer.learn();
                default ->
                    peer.read(
                            "unannotated",
                            DynamicType.of(described.Unannotated.TYPE).dataType());
            }
            for (int round = 0; round < 30_000; round++) {
                peer.reports.removeIf(BooleanSupplier::getAsBoolean);
                Thread.sleep(10);
            }
        }
    }

    private void evolve(Model versions) {
        for (Evolution each : Evolution.ALL) {
            var loaded = dev.gyre.internal.dynamic.TreeType.of(
                    versions.find("g_" + each.name() + "::T").orElseThrow());
            exchange(each.name(), DynamicType.of(loaded), each.sent());
        }
    }

    private void survey(List<String> topics) throws Exception {
        for (String topic : topics) {
            EndpointData writer = null;
            for (int round = 0; round < 6000 && writer == null; round++) {
                Thread.sleep(round == 0 ? 0 : 10);
                writer = participant.discovered(BuiltinTopic.PUBLICATION).stream()
                        .filter(each -> each.topicName().equals("out_" + topic))
                        .findAny()
                        .orElse(null);
            }
            System.out.println(participant
                    .lookUpType(writer)
                    .thenApply(type -> Idlc.nameInC(type.dataType().name()))
                    .handle((name, failure) -> "type " + (failure == null ? name : topic + " " + failure))
                    .get(60, TimeUnit.SECONDS));
        }
    }

    private void learn() throws Exception {
        DynamicType type = participant.lookUpType("out_learnt").get(60, TimeUnit.SECONDS);
        System.out.println(type.toIdl());
        exchange("learnt", type, NESTED);
    }

    private void exchange(String name, DynamicType type, Map<String, Object> sample) {
        DataWriter<Map<String, Object>, ?> writer =
                participant.writer(participant.topic("in_" + name, type.dataType()), QOS);
        var _ = writer.write(sample);
        reports.add(() -> tell("in_" + name, writer));
        read(name, type.dataType());
    }

    private <V> void read(String name, DataType<?, V, ?> type) {
        DataReader<V> reader = participant.reader(participant.topic("out_" + name, type), QOS);
        reports.add(() -> tell("out_" + name, reader));
        reports.add(() -> reader.poll((sample, _) -> System.out.println("back_" + name + " " + sample), 1) > 0);
    }

    private static boolean tell(String topic, Endpoint endpoint) {
        String reason = endpoint.status(Status.InconsistentTopic.class).lastReason();
        if (endpoint.matched() == 0 && reason == null) {
            return false;
        }
        System.out.println(topic + (reason == null ? " matched" : " refused"));
        System.err.println(topic + " " + reason);
        return true;
    }
}
