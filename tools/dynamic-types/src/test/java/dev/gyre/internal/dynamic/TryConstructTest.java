package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.xtypes.IdlPrinter;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import fitted.KeyedChoice;
import fitted.Narrow;
import fitted.Read;
import fitted.ReadChoice;
import fitted.ReadElements;
import fitted.ReadKey;
import fitted.ReadMutable;
import fitted.Wide;
import fitted.WidePart;
import fitted.Written;
import fitted.WrittenChoice;
import fitted.WrittenElements;
import fitted.WrittenKey;
import fitted.WrittenMutable;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a reader makes of a value that its type cannot hold. */
class TryConstructTest {
    private static Written tooLarge() {
        var sample = new Written();
        sample.cut = "ab\u00e9";
        sample.wide = "a\uD83D\uDE00";
        sample.numbers = new int[] {1, 2, 3};
        sample.names = List.of("first", "second");
        sample.pair = List.of("xy", "z");
        sample.replaced = "long";
        sample.literal = Wide.TWO;
        sample.part.name = "long";
        sample.part.number = 1;
        sample.maybe = "long";
        sample.last = 9;
        return sample;
    }

    @ParameterizedTest
    @EnumSource
    void eachMemberIsTrimmedOrDefaultedAndTheNextIsFound(DataRepresentation representation) {
        Read.View view = Payloads.view(Read.TYPE, Payloads.encode(Written.TYPE, tooLarge(), representation));

        assertThat(view.toString())
                .isEqualTo("Read[cut=ab, wide=a, numbers=[1, 2], names=[first], pair=[x, z], replaced=no,"
                        + " literal=SINGLE, part=NarrowPart[name=, number=5], maybe=null, strict=, last=9]");
    }

    @ParameterizedTest
    @EnumSource
    void aSampleThatFitsIsUntouchedAfterOneThatDidNot(DataRepresentation representation) {
        var fits = new Written();
        fits.cut = "abc";
        fits.replaced = "ok";
        fits.part.number = 1;
        fits.maybe = "m";
        var decoder = Read.TYPE.newDecoder();
        for (Written sample : List.of(tooLarge(), fits)) {
            byte[] payload = Payloads.encode(Written.TYPE, sample, representation);
            assertThat(decoder.bind(Payloads.offHeap(payload), 0, payload.length))
                    .isTrue();
        }

        assertThat(Read.TYPE.copyOf(decoder.view()))
                .extracting("cut", "replaced", "literal", "part.number", "maybe")
                .containsExactly("abc", "ok", Narrow.NONE, 1, "m");
    }

    @ParameterizedTest
    @EnumSource
    void anyOtherMemberStillDropsTheSample(DataRepresentation representation) {
        Written sample = tooLarge();
        sample.strict = "long";
        byte[] payload = Payloads.encode(Written.TYPE, sample, representation);
        var decoder = Read.TYPE.newDecoder();

        assertThat(decoder.bind(Payloads.offHeap(payload), 0, payload.length)).isFalse();
        assertThat(decoder.cause()).contains("strict");
    }

    @ParameterizedTest
    @EnumSource
    void elementsAreTrimmedOrDefaultedOneByOne(DataRepresentation representation) {
        var sample = new WrittenElements();
        sample.cut = List.of("abc", "d");
        sample.literals = List.of(Wide.ZERO, Wide.TWO, Wide.ZERO);
        sample.parts = List.of(tooLarge().part, new WidePart());
        sample.pair = List.of("long", "ok");
        sample.values = Map.of(1, "xy");
        byte[] payload = Payloads.encode(WrittenElements.TYPE, sample, representation);

        String read = "cut=[ab, d], literals=[NONE, SINGLE, NONE], parts=[%s, %s], pair=[, ok], values={1=x}";
        assertThat(ReadElements.TYPE.copyOf(Payloads.view(ReadElements.TYPE, payload)))
                .hasToString(
                        "ReadElements[" + read + "]", "NarrowPart[name=, number=5]", "NarrowPart[name=, number=0]");
        // A type from the wire has no @default.
        assertThat(Payloads.view(learnt(ReadElements.TYPE), payload))
                .hasToString("{" + read + "}", "{name=, number=0}", "{name=, number=0}");
    }

    @ParameterizedTest
    @EnumSource
    void anUnknownDiscriminatorSelectsWhatItsDefaultDoes(DataRepresentation representation) {
        byte[] appendable = Payloads.encode(WrittenChoice.TYPE, new WrittenChoice().two(3), representation);
        byte[] mutable = Payloads.encode(WrittenMutable.TYPE, new WrittenMutable().two(3), representation);

        assertThat(Payloads.view(ReadChoice.TYPE, appendable).one()).isEqualTo(3);
        assertThat(Payloads.view(learnt(ReadChoice.TYPE), appendable)).hasToString("{discriminator=SINGLE, one=3}");
        assertThat(Payloads.view(ReadMutable.TYPE, mutable).single()).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void aMutableUnionsMemberIsFoundByItsLabelWhateverItsId(DataRepresentation representation) {
        byte[] payload = Payloads.encode(WrittenMutable.TYPE, new WrittenMutable().zero((short) 3), representation);

        assertThat(Payloads.view(ReadMutable.TYPE, payload).none()).isEqualTo((short) 3);
    }

    @ParameterizedTest
    @EnumSource
    void noPartOfAKeyIsChangedToFit(DataRepresentation representation) {
        var sample = new WrittenKey();
        sample.value.name = "long";
        assertThat(Payloads.view(ReadKey.TYPE, Payloads.encode(WrittenKey.TYPE, sample, representation))
                        .value()
                        .name())
                .hasToString("lo");

        sample.value.name = "";
        sample.key.name = "long";
        assertThat(Payloads.isValid(ReadKey.TYPE, Payloads.encode(WrittenKey.TYPE, sample, representation)))
                .isFalse();

        sample.key.name = "";
        sample.key.more = List.of("long");
        assertThat(Payloads.isValid(ReadKey.TYPE, Payloads.encode(WrittenKey.TYPE, sample, representation)))
                .isFalse();
    }

    @Test
    void printedIdlKeepsEveryAnnotation() {
        for (DataType<?, ?, ?> type : List.of(ReadElements.TYPE, ReadChoice.TYPE, KeyedChoice.TYPE)) {
            TypeGraph graph = Graphs.of(type);
            assertThat(Graphs.compile(IdlPrinter.print(graph), type.name())
                            .graph(TypeDialect.STANDARD)
                            .identifier())
                    .isEqualTo(graph.identifier());
        }
    }

    @Test
    void aDiscriminatorThatIsAKeyIsAllOfTheKey() {
        var hasher = WireType.of(KeyedChoice.TYPE).newKeyHasher();
        byte[] payload = Payloads.encode(KeyedChoice.TYPE, new KeyedChoice().number(7), DataRepresentation.XCDR2);
        UnsafeBuffer key = Payloads.dirty(64);
        var decoder = KeyedChoice.TYPE.newDecoder();

        assertThat(hasher.hash(Payloads.offHeap(payload), 0, payload.length, false))
                .isTrue();
        assertThat(List.of(hasher.high(), hasher.low())).containsExactly(2L << 32, 0L);
        int length = hasher.serializeKey(Payloads.offHeap(payload), 0, payload.length, key, 0, key.capacity());
        assertThat(decoder.bindKey(key, 0, length)).isTrue();
        assertThat(decoder.view().number()).isZero();
    }

    private static DataType<?, DynamicData, ?> learnt(DataType<?, ?, ?> type) {
        return GraphType.learnt(type.name(), Graphs.of(type), TypeDialect.STANDARD)
                .dataType();
    }
}
