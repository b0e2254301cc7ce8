package dev.gyre.interop.xtypes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.interop.PeerBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Gyre and Cyclone DDS ask each other for types, and come to the same verdicts on them. */
@Execution(ExecutionMode.CONCURRENT)
class TypeLookupIT {
    private static final String DESCRIBED =
            Path.of("src/test/types/described.idl").toAbsolutePath().toString();
    private static final String NESTED = "{number={discriminator=2, second={x=1.5, y=-2.0}},"
            + " colour={discriminator=BLUE, blue=[{x=3.0, y=0.0}]}, row=[4, 5, 6], label=seven, route=[]}";

    @Test
    void typesEvolveBothWays(@TempDir Path directory) throws IOException {
        Path ours = Files.writeString(directory.resolve("gyre.idl"), all(each -> each.inModule("g_", each.gyre())));
        Path theirs =
                Files.writeString(directory.resolve("versions.idl"), all(each -> each.inModule("c_", each.cyclone())));
        Path relay = build("evolution", "", theirs.toString(), all(each -> "X(%s, c_%1$s_T) ".formatted(each.name())));
        List<String> verdicts = new ArrayList<>();
        List<String> samples = new ArrayList<>();
        for (Evolution each : Evolution.ALL) {
            verdicts.add("in_" + each.name() + (each.in() ? " matched" : " refused"));
            verdicts.add("out_" + each.name() + (each.out() ? " matched" : " refused"));
            if (each.in() && each.out()) {
                samples.add("back_" + each.name() + " " + each.back());
            }
        }

        try (var network = new Network()) {
            Program cyclone = start(network, relay, "");
            Program gyre = network.start(Jvm.BRIEF.java(TypedPeer.class.getName(), "evolve " + ours));

            assertThat(lines(cyclone, "in_|out_", verdicts.size())).containsExactlyInAnyOrderElementsOf(verdicts);
            assertThat(lines(gyre, "in_|out_", verdicts.size())).containsExactlyInAnyOrderElementsOf(verdicts);
            assertThat(lines(gyre, "back_", samples.size())).containsExactlyInAnyOrderElementsOf(samples);
            assertThat(gyre.errors())
                    .contains("out_retyped g_retyped::T.a: the type is float in the writer and int32 in the reader");
        }
    }

    @Test
    void aCycloneProgramWithNoIdlReadsGyresSamples() {
        Path relay = build("taught", "", DESCRIBED, "");
        try (var network = new Network()) {
            start(network, relay, "taught");
            Program gyre = network.start(Jvm.BRIEF.java(TypedPeer.class.getName(), "teach"));

            assertThat(lines(gyre, "back_", 1).getFirst()).isEqualTo("back_taught " + NESTED);
        }
    }

    @Test
    void aGyreProgramWithNoIdlWritesAndReadsCyclonesType() {
        Path relay = build("learnt", "", DESCRIBED, "X(learnt, described_Mixed)");
        try (var network = new Network()) {
            start(network, relay, "");
            Program gyre = network.start(Jvm.BRIEF.java(TypedPeer.class.getName(), "learn"));

            assertThat(lines(gyre, "back_", 1).getFirst()).isEqualTo("back_learnt " + NESTED);
            assertThat(gyre.output()).contains("@appendable union ByEnum switch (described::Colour) {");
        }
    }

    /** The relay's writer has only what it has read, so both commands must have learnt the type. */
    @Test
    void theCommandsNeedNoFilesForCyclonesType() {
        String sample = "{\"number\":{\"discriminator\":2,\"second\":{\"x\":1.5,\"y\":-2.0}},"
                + "\"colour\":{\"discriminator\":\"BLUE\",\"blue\":[{\"x\":3.0,\"y\":0.0}]},"
                + "\"row\":[4,5,6],\"label\":\"seven\",\"route\":[]}";
        Path relay = build("commands", "", DESCRIBED, "X(commands, described_Mixed)");
        try (var network = new Network()) {
            start(network, relay, "");
            Program echo = network.start(Jvm.BRIEF.gyre("echo out_commands --once --json"));
            network.start(Jvm.BRIEF.gyre("pub in_commands " + sample + " --rate 10 --durability transient_local"));

            assertThat(echo.awaitSuccess().output()).isEqualTo(sample + "\n");

            String printed = network.start(Jvm.BRIEF.gyre("type out_commands --timeout 60"))
                    .awaitSuccess()
                    .output();
            var compiled = TreeType.of(
                    Sources.readIdl(printed, "printed").find("described::Mixed").orElseThrow());
            assertThat(WireType.of(compiled)
                            .descriptor()
                            .identifiers(TypeDialect.CYCLONE_0_10)
                            .best())
                    .isEqualTo(WireType.of(described.Mixed.TYPE)
                            .descriptor()
                            .identifiers(TypeDialect.CYCLONE_0_10)
                            .best());
        }
    }

    /** Cyclone DDS does not keep the objects that idlc made, but makes them anew for each reply. */
    @Test
    void everyConstructCanBeLookedUp(@TempDir Path directory) throws IOException {
        Path idl = Files.copy(Path.of(DESCRIBED), directory.resolve("surveyed.idl"));
        Set<String> names = new Idlc(idl).information.keySet();
        String cases = names.stream().map("X(%s, %1$s) "::formatted).collect(Collectors.joining());
        Path relay = build("surveyed", "", DESCRIBED, cases);
        try (var network = new Network()) {
            start(network, relay, "");
            Program gyre =
                    network.start(Jvm.BRIEF.java(TypedPeer.class.getName(), "survey " + String.join(" ", names)));

            assertThat(lines(gyre, "type ", names.size()))
                    .containsExactlyElementsOf(
                            names.stream().map(name -> "type " + name).toList());
        }
    }

    @Test
    void aReaderOfATypeWithNoAnnotationStillMatchesOneThatIdlcMadeAppendable() {
        Path relay = build("unannotated", "-x appendable", DESCRIBED, "X(unannotated, described_Unannotated)");
        try (var network = new Network()) {
            Program cyclone = start(network, relay, "");
            Program gyre = network.start(Jvm.BRIEF.java(TypedPeer.class.getName(), "unannotated"));

            assertThat(lines(cyclone, "out_", 1)).containsExactly("out_unannotated matched");
            assertThat(lines(gyre, "out_", 1)).containsExactly("out_unannotated matched");
        }
    }

    private static String all(Function<Evolution, String> text) {
        return Evolution.ALL.stream().map(text).collect(Collectors.joining());
    }

    private static Path build(String name, String options, String idl, String cases) {
        return PeerBuild.run("relay-" + name, """
                        %s -f case-sensitive %s '%s'
                        printf '#include "%%s"\\n#define CASES %s\\n' *.h > cases; mv cases cases.h
                        gcc -I. *.c "$1/peers/cyclone_relay.c" -lddsc -o relay""".formatted(Idlc.COMMAND, options, idl, cases))
                .resolve("relay");
    }

    private static Program start(Network network, Path relay, String arguments) {
        List<String> command = List.of("env", "CYCLONEDDS_URI=" + Ddsperf.ON_LOOPBACK, relay.toString());
        return network.start(arguments.isEmpty() ? command : Commands.withWords(command, arguments));
    }

    /** Waits for a number of lines that begin in one way. */
    private static List<String> lines(Program program, String beginning, int count) {
        Function<Program, List<String>> found = each -> each.output()
                .replaceFirst("[^\n]*\\z", "") // A line may be half written.
                .lines()
                .filter(line -> line.matches("(" + beginning + ").*"))
                .toList();
        return found.apply(program.await(
                count + " lines of " + beginning, each -> found.apply(each).size() >= count));
    }
}
