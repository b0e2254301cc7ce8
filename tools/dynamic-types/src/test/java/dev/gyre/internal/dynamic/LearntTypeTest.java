package dev.gyre.internal.dynamic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import compiled.ShortKey;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.Opaque;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.cdr.dynamic.DynamicType.Kind;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.xtypes.IdlPrinter;
import dev.gyre.internal.xtypes.TypeCollector;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.TypeObject;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A type that is known only by its TypeObjects reads and writes what the generated one does. */
class LearntTypeTest {
    private static final String ROBOT = """
            module robot {
                @final enum Mode {
                    IDLE,
                    @value(4) BUSY
                };

                @final union Goal switch (robot::Mode) {
                    case BUSY:
                        string<8> place;
                };

                typedef double Pair[2];

                @mutable struct State {
                    @id(3) @key uint32 id;
                    robot::Goal goal;
                    @optional @unit("m") float range;
                    sequence<robot::Pair> path;
                    sequence<octet, 4> raw;
                };
            };
            """;

    private final DynamicType state =
            learnt(Graphs.compile(ROBOT, "robot::State").graph(TypeDialect.STANDARD));

    /** No TypeObject can hold a label of more than 32 bits, and a map's entry is no type of IDL's. */
    static List<Forms<?, ?, ?>> types() {
        return Forms.ALL.stream()
                .filter(type -> !type.generated().name().matches("constructs::Huge|.*\\.Entry"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("types")
    void samplesAndKeysSurviveTheLearntType(Forms<?, ?, ?> forms) {
        var learnt = learnt(Graphs.of(forms.generated())).dataType();
        for (int seed = 0; seed < 10; seed++) {
            DataRepresentation representation = seed % 2 == 0 ? DataRepresentation.XCDR1 : DataRepresentation.XCDR2;
            Map<String, Object> sample =
                    new RandomTrees(seed).members(forms.generated().shape());
            byte[] payload = Payloads.encode(forms.dynamic(), sample, representation);

            Map<String, Object> read = learnt.copyOf(Payloads.view(learnt, payload));
            assertThat(Trees.of(Payloads.view(forms.dynamic(), Payloads.encode(learnt, read, representation))))
                    .isEqualTo(Trees.of(Payloads.view(forms.dynamic(), payload)));
            assertThat(learnt.isKeyed()).isEqualTo(forms.generated().isKeyed());
            if (learnt.isKeyed()) {
                assertThat(keyHash(WireType.of(learnt), payload)).isEqualTo(keyHash(forms.generated(), payload));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void printedIdlCompilesToTheSameIdentifier(Forms<?, ?, ?> forms) {
        TypeGraph graph = Graphs.of(forms.generated());
        String idl = IdlPrinter.print(graph);

        TypeGraph again = Graphs.compile(idl, graph.root().name()).graph(TypeDialect.STANDARD);
        assertThat(again.identifier()).as(idl).isEqualTo(graph.identifier());
    }

    @Test
    void idlIsPrintedAsAPersonWouldWriteIt() {
        assertThat(state.toIdl()).isEqualTo(ROBOT);
    }

    @Test
    void namesFromTheWireStayNames() {
        List<String> names =
                List.of("a;}; #if", "struct", "_under", "9lives", "a */ b", "a____b", "caf\u00e9", "@key x");
        var members = new StringBuilder();
        for (int i = 0; i < names.size(); i++) {
            members.append("long ").append(stand(i, names.get(i))).append("; ");
        }
        TypeObject original = Graphs.compile("struct Stand_in_ { " + members + "};", "Stand_in_")
                .graph(TypeDialect.STANDARD)
                .objects()
                .getFirst();
        String text = new String(original.bytes(), ISO_8859_1).replace("Stand_in_", "::\"::long");
        for (int i = 0; i < names.size(); i++) {
            text = text.replace(stand(i, names.get(i)), names.get(i));
        }
        TypeObject hostile = new TypeObject(original.identifier(), text.getBytes(ISO_8859_1), false).rehashed();

        String idl = IdlPrinter.print(TypeCollector.collect(hostile.identifier(), List.of(hostile)));
        DynamicType compiled = learnt(Graphs.compile(idl, "_::long").graph(TypeDialect.STANDARD));
        assertThat(compiled.members())
                .map(DynamicType.Member::name)
                .containsExactly("a_____if", "struct", "_under", "x9lives", "a____b", "a____b_2", "caf_", "_key_x");
    }

    /** An identifier that is as long as a name. */
    private static String stand(int index, String name) {
        return (char) ('P' + index) + "q".repeat(name.length() - 1);
    }

    @Test
    void aTypeShowsItsParts() {
        assertThat(state.members())
                .map(member -> List.of(
                        member.id(),
                        member.name(),
                        member.type().name(),
                        member.type().kind()))
                .containsExactly(
                        List.of(3, "id", "uint32", Kind.UINT32),
                        List.of(4, "goal", "robot::Goal", Kind.UNION),
                        List.of(5, "range", "float", Kind.FLOAT32),
                        List.of(6, "path", "sequence<double[2]>", Kind.SEQUENCE),
                        List.of(7, "raw", "sequence<octet, 4>", Kind.SEQUENCE));
        assertThat(state.members().get(1).type().members().getFirst().type().literals())
                .isEqualTo(Map.of("IDLE", 0L, "BUSY", 4L));
        assertThat(state.members().get(3).type().elementType().dimensions()).containsExactly(2L);
        assertThat(state.members().get(4).type().bound()).hasValue(4);
        assertThatThrownBy(state.members().get(1).type()::dataType).hasMessageContaining("a part of one");
        assertThatThrownBy(() -> DynamicType.of(Opaque.named("Bytes"))).hasMessage("Bytes has no type information");
    }

    @Test
    void membersAreReadByNameWithNoGarbage() {
        DynamicData sample = state.dataType()
                .viewOf(Map.of(
                        "id",
                        4_000_000_000L,
                        "goal",
                        Map.of("place", "dock"),
                        "path",
                        List.of(List.of(1, 2), List.of(3, 4.5)),
                        "raw",
                        new byte[] {-1}));

        assertThat(sample)
                .hasToString(
                        "{id=4000000000, goal={discriminator=BUSY, place=dock}, path=[[1.0, 2.0], [3.0, 4.5]], raw=[-1]}");
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(readAll(sample)).isTrue();
        long before = threads.getCurrentThreadAllocatedBytes();
        boolean isRight = readAll(sample);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isZero();
        assertThat(isRight).isTrue();
    }

    private static boolean readAll(DynamicData sample) {
        return sample.get("id").asLong() == 4_000_000_000L
                && sample.get("goal").get("discriminator").asString().equals("BUSY")
                && sample.get("goal").get("place").asText().contentEquals("dock")
                && !sample.has("range")
                && sample.get("path").size() == 2
                && sample.get("path").get(1).get(1).asDouble() == 4.5
                && sample.get("raw").get(0).asLong() == 255
                && sample.get("raw").asArray().buffer().getByte(0) == -1;
    }

    @Test
    void misuseSaysWhatIsWrong() {
        var type = state.dataType();
        DynamicData sample = type.viewOf(Map.of());

        assertThatThrownBy(() -> sample.get("nope"))
                .hasMessage("robot::State has no member 'nope'; it has [id, goal, range, path, raw]");
        assertThatThrownBy(() -> sample.get("range")).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> sample.get("id").asString()).hasMessageStartingWith("uint32 is not a string");
        assertThatThrownBy(() -> sample.get("raw").get(0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> type.viewOf(Map.of("id", -1)))
                .hasMessage("robot::State.id is uint32, and cannot be -1");
        assertThatThrownBy(() -> type.viewOf(Map.of("path", List.of(List.of(1)))))
                .hasMessage("robot::State.path[0] is double[2], and cannot have 1 elements");
        assertThatThrownBy(() -> type.viewOf(Map.of("id", 3.0)))
                .hasMessageEndingWith("takes a Long, an Integer, a Short or a Byte, not the Double 3.0");
    }

    @Test
    void aNumberTooLargeForAFloatDoesNotBecomeInfinity() {
        var type = DynamicType.of(ShortKey.TYPE).dataType();

        assertThatThrownBy(() -> type.viewOf(Map.of("real", 1e300)))
                .hasMessageEndingWith("real is float, and cannot be 1.0E300");
        assertThat(type.viewOf(Map.of("real", Double.NEGATIVE_INFINITY))
                        .get("real")
                        .asDouble())
                .isEqualTo(Double.NEGATIVE_INFINITY);
    }

    private static DynamicType learnt(TypeGraph graph) {
        return GraphType.learnt(graph.root().name(), graph, TypeDialect.STANDARD);
    }

    private static List<Long> keyHash(WireType<?, ?, ?> type, byte[] payload) {
        var hasher = type.newKeyHasher();
        assertThat(hasher.hash(Payloads.offHeap(payload), 0, payload.length, false))
                .isTrue();
        return List.of(hasher.high(), hasher.low());
    }
}
