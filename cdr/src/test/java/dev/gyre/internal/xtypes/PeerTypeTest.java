package dev.gyre.internal.xtypes;

import static dev.gyre.internal.xtypes.HandMadeType.INT32;
import static dev.gyre.internal.xtypes.HandMadeType.alias;
import static dev.gyre.internal.xtypes.HandMadeType.arrayOf;
import static dev.gyre.internal.xtypes.HandMadeType.recursive;
import static dev.gyre.internal.xtypes.HandMadeType.sequenceOf;
import static dev.gyre.internal.xtypes.HandMadeType.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A peer's type is refused at each limit, and for each rule that the rest of Gyre relies on. */
@Timeout(20)
class PeerTypeTest {
    private final HandMadeType type = new HandMadeType();

    @Test
    void theLimitOnMembersIsExact() {
        type.addStruct(TypeLimits.MEMBERS, INT32);
        assertThat(type.collect().root().members()).hasSize(TypeLimits.MEMBERS);
        type.addStruct(TypeLimits.MEMBERS + 1, INT32);
        assertRefused(type::collect, "more than 1000 members");
    }

    @Test
    void theLimitOnDepthIsExact() {
        Consumer<XcdrOutput> inner = INT32;
        for (int i = 0; i < TypeLimits.DEPTH; i++) {
            inner = type.addStruct(1, inner);
        }
        assertThat(type.collect().objects()).hasSize(TypeLimits.DEPTH);
        type.addStruct(1, inner);
        assertRefused(type::collect, "more than 128 levels");
    }

    @Test
    void collectionsInOneIdentifierHaveThatLimitToo() {
        type.addStruct(
                1,
                out -> IntStream.range(0, 50_000)
                        .forEach(_ -> sequenceOf(_ -> {}).accept(out)));
        assertRefused(type::collect, "more than 128 levels");
    }

    @Test
    void tooManyTypesAreRefusedBeforeTheyAreAskedFor() {
        List<Consumer<XcdrOutput>> halves = IntStream.range(0, 2)
                .mapToObj(half -> type.add(struct("Half", 600, i -> "m" + i, i -> unknown(600 * half + i)::write)))
                .toList();
        type.add(struct("Root", 2, i -> "m" + i, halves::get));
        assertRefused(type::collect, "more than 1024 types");
    }

    @Test
    void tooManyBytesAreRefused() {
        Consumer<XcdrOutput> inner = INT32;
        for (int level = 0; level < 5; level++) {
            Consumer<XcdrOutput> part = inner;
            inner = type.add(struct("S", 1000, i -> "m".repeat(200) + i, _ -> part));
        }
        assertRefused(type::collect, "more than 1048576 bytes");
    }

    @Test
    void aTypeThatDoublesAtEachLevelIsComparedAndPrintedButNotExpanded() {
        Consumer<XcdrOutput> inner = INT32;
        for (int i = 0; i < 60; i++) {
            inner = type.addStruct(2, inner);
        }
        TypeGraph graph = type.collect();

        assertThat(Assignability.refusal(graph, type.collect(), MatchRules.of(MatchRules.Option.XCDR1)))
                .isEmpty();
        assertThat(IdlPrinter.print(graph)).hasLineCount(60 * 5 - 1);
        assertUnreadable("more than 65536 members");
    }

    @Test
    void whatWouldCostTheInterpreterMoreThanItsSamplesIsNotRead() {
        type.addStruct(1, arrayOf(INT32, -1, -1, -1));
        assertUnreadable("elements in an array");
        type.addStruct(100, arrayOf(INT32, 1 << 20));
        assertUnreadable("bytes in the smallest values");
        type.addStruct(1, sequenceOf(type.addStruct(0, INT32)));
        assertUnreadable("collection of empty structs");
    }

    @Test
    void onlyACycleThatASampleCanEndIsAccepted() {
        assertThat(recursive(self -> struct("Tree", 1, _ -> "children", _ -> sequenceOf(self)))
                        .root()
                        .name())
                .isEqualTo("Tree");
        assertRefused(() -> recursive(self -> struct("S", 1, _ -> "m", _ -> self)), "contains another");
        assertRefused(() -> recursive(self -> struct("S", 1, _ -> "m", _ -> arrayOf(self, 1))), "contains another");
        assertRefused(() -> recursive(HandMadeType::alias), "is its own");
        assertRefused(() -> recursive(self -> alias(sequenceOf(self))), "is its own");
    }

    @Test
    void aRecursiveTypeWhoseTreeWouldGrowTooFastIsNotRead() {
        TypeGraph wide = recursive(self -> struct("Tree", 100, i -> "m" + i, _ -> sequenceOf(self)));
        assertThatThrownBy(GraphType.learnt("T", wide, TypeDialect.STANDARD)::dataType)
                .hasMessageContaining("more than 2048 members within recursive members");
    }

    @Test
    void namesCannotSteerATerminal() {
        for (String name : List.of("a\u001b[2J", "a\nb", "a\u202eb", "a\u0085", "a\0b")) {
            type.add(struct("S", 1, _ -> name, _ -> INT32));
            assertRefused(type::collect, "control character");
        }
        type.add(struct("S".repeat(257), 1, _ -> "m", _ -> INT32));
        assertRefused(type::collect, "256 bytes in a name");
        type.add(struct("S", 2, _ -> "m", _ -> INT32));
        assertRefused(type::collect, "one name");
    }

    @Test
    void anObjectMustHaveItsHash() {
        var forged = new TypeObject(unknown(1), struct("S", 1, _ -> "m", _ -> INT32), false);
        assertRefused(() -> TypeCollector.collect(unknown(1), List.of(forged)), "another hash");
    }

    @Test
    void aCollectorAsksLevelByLevelAndKeepsNothingElse() {
        type.addStruct(3, INT32);
        type.addStruct(1, type.addStruct(2, INT32));
        var collector = new TypeCollector(type.objects.get(2).identifier());

        assertThat(collector.offer(TypeObject.byIdentifier(type.objects.subList(0, 2))))
                .isFalse();
        assertThat(collector.offer(TypeObject.byIdentifier(type.objects.subList(2, 3))))
                .isTrue();
        assertThat(collector.missing()).containsExactly(type.objects.get(1).identifier());
        assertThat(collector.offer(TypeObject.byIdentifier(type.objects))).isTrue();
        assertThat(collector.finish().objects()).hasSize(2);
    }

    @Test
    void aBigEndianObjectHasTheHashOfItsLittleEndianForm() {
        type.add(struct("S", 1, _ -> "m", _ -> INT32));
        TypeIdentifier identifier = type.objects.getFirst().identifier();
        byte[] bigEndian = HexFormat.of().parseHex("""
                00000030 f2510002 0000000a 00000000 00000002 53000000
                00000018 00000001 00000010 00000000 00010400 00000002 6d000000""".replaceAll("\\s", ""));

        TypeGraph graph = TypeCollector.collect(identifier, List.of(new TypeObject(identifier, bigEndian, true)));
        assertThat(graph.objects().getFirst().bytes())
                .isEqualTo(type.objects.getFirst().bytes());
    }

    private static TypeIdentifier unknown(int number) {
        return new TypeIdentifier(true, "%028x".formatted(number), 0, 0);
    }

    private static void assertRefused(ThrowingCallable collect, String reason) {
        assertThatThrownBy(collect).isInstanceOf(InvalidTypeException.class).hasMessageContaining(reason);
    }

    private void assertUnreadable(String reason) {
        var learnt = GraphType.learnt("T", type.collect(), TypeDialect.STANDARD);
        assertThatThrownBy(learnt::dataType)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining(reason);
    }
}
