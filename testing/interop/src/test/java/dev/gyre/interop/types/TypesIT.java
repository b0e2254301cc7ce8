package dev.gyre.interop.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.dynamic.Trees;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.interop.PeerBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Samples of every construct cross between Gyre and programs made with Cyclone's and Fast DDS's own compilers. */
@Execution(ExecutionMode.CONCURRENT)
class TypesIT {
    private static final String PLAIN = "Primitives Collections Variants Derived LongKey";
    private static final String EXTENSIBLE = "Appendable Optionals Mutable Recursive Listed";

    private static Path build;

    /** One translation unit for Fast DDS, because its headers take most of the time. */
    @BeforeAll
    static void compilePeers() {
        build = PeerBuild.run("types", """
                mkdir cyclone fastdds
                cd cyclone; idlc "$1/types/plain.idl"; idlc "$1/types/extensible.idl"; idlc "$1/types/older.idl"
                idlc -t "$1/types/recursive.idl"
                gcc -I. *.c "$1/peers/cyclone_peer.c" -lddsc -o peer
                cd ../fastdds; fastddsgen -d . "$1/types/plain.idl" "$1/types/wide.idl"
                g++ -std=c++17 -I. $(printf ' -include %s' *.cxx) "$1/peers/fastdds_peer.cpp" \
                    -lfastrtps -lfastcdr -o peer""");
    }

    @ParameterizedTest
    @CsvSource({"XCDR1, LITTLE_ENDIAN", "XCDR1, BIG_ENDIAN", "XCDR2, LITTLE_ENDIAN", "XCDR2, BIG_ENDIAN"})
    void samplesCrossBothWaysWithCyclone(DataRepresentation representation, String order) {
        String types = representation == DataRepresentation.XCDR1 ? PLAIN : PLAIN + " " + EXTENSIBLE;
        exchange(cyclone(representation + " " + types), representation + " " + order, types);
    }

    @ParameterizedTest
    @ValueSource(strings = {"LITTLE_ENDIAN", "BIG_ENDIAN"})
    void samplesCrossBothWaysWithFastDds(String order) {
        exchange(List.of(build.resolve("fastdds/peer").toString()), "XCDR1 " + order, PLAIN + " Wide Mapped");
    }

    private static void exchange(List<String> peer, String encoding, String types) {
        try (Network network = new Network()) {
            List<Program> ends = List.of(
                    network.start(peer),
                    network.start(Jvm.BRIEF.java(GyrePeer.class.getName(), encoding + " " + types)));
            for (Program end : ends) {
                for (String type : types.split(" ", -1)) {
                    end.await(
                            "its comparison of " + type,
                            program -> program.output().contains("compared " + type));
                }
            }
        }
    }

    @Test
    void keysAndTheirHashesAreCyclones() {
        writtenByCyclone("Derived", "LongKey", "Listed", "Appendable", "Mutable")
                .forEach(TypesIT::assertSameKey);
    }

    @Test
    void otherVersionsOfATypeReadCyclonesSamples() throws IOException {
        Path idl = Files.writeString(build.resolve("versions.idl"), """
                @appendable struct Appendable { uint32 seed; @key long id; };
                @mutable struct Mutable {
                  @id(13) string text; @id(10) @key short first; @id(20) @key long second; @id(0) uint32 seed;
                  @id(99) @default(7) long added;
                };""");
        Model versions = Sources.read(List.of(idl), List.of());
        for (String[] words : writtenByCyclone("Appendable", "Mutable")) {
            Map<String, Object> expected = members(SampleType.named(words[0]).model(), words[2]);
            expected.put("added", 7L);
            Aggregate version = versions.find(words[0]).orElseThrow();
            assertThat(expected).containsAllEntriesOf(members(version, words[2]));
        }
    }

    private static Map<String, Object> members(Aggregate type, String payload) {
        var decoder = TreeType.of(type).newDecoder();
        assertThat(decoder.bind(bytes(payload), 0, payload.length() / 2)).isTrue();
        return Trees.of(decoder.view());
    }

    /** For each sample: its type, its seed, and Cyclone's payload, serialized key and key hash. */
    private static List<String[]> writtenByCyclone(String... types) {
        int count = types.length * SeededTrees.SAMPLES;
        try (Network network = new Network()) {
            return network.start(cyclone("XCDR2 " + String.join(" ", types)))
                    .await(
                            "its samples",
                            peer -> peer.output().chars().filter(c -> c == '\n').count() == count)
                    .output()
                    .lines()
                    .map(line -> line.split(" ", -1))
                    .toList();
        }
    }

    private static void assertSameKey(String[] words) {
        SampleType<?, ?, ?> samples = SampleType.named(words[0]);
        int seed = Integer.parseInt(words[1]);
        KeyHasher hasher = WireType.of(samples.type()).newKeyHasher();
        DirectBuffer own = samples.payload(seed, DataRepresentation.XCDR2);
        assertThat(List.of(
                        hash(hasher, own, false),
                        hash(hasher, samples.payload(seed, DataRepresentation.XCDR1), false),
                        hash(hasher, bytes(words[2]), false),
                        hash(hasher, bytes(words[3]), true)))
                .as("%s %d", words[0], seed)
                .containsOnly(words[4]);
        if (PLAIN.contains(words[0])) { // For other types, Cyclone 0.10 leaves out the headers that XTypes asks for.
            byte[] key = new byte[64];
            int length = hasher.serializeKey(own, 0, own.capacity(), new UnsafeBuffer(key), 0, key.length);
            assertThat(HexFormat.of().formatHex(key, 0, length)).isEqualTo(words[3]);
        }
    }

    private static String hash(KeyHasher hasher, DirectBuffer payload, boolean keyOnly) {
        assertThat(hasher.hash(payload, 0, payload.capacity(), keyOnly)).isTrue();
        return "%016x%016x".formatted(hasher.high(), hasher.low());
    }

    private static DirectBuffer bytes(String hex) {
        return new UnsafeBuffer(HexFormat.of().parseHex(hex));
    }

    private static List<String> cyclone(String arguments) {
        return Commands.withWords(
                List.of(
                        "env",
                        "CYCLONEDDS_URI=" + Ddsperf.ON_LOOPBACK,
                        build.resolve("cyclone/peer").toString()),
                arguments);
    }
}
