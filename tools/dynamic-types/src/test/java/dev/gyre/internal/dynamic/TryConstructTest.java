package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import fitted.Narrow;
import fitted.Read;
import fitted.Wide;
import fitted.Written;
import java.util.List;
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
}
