package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.isValid;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.SampleDecoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EvolutionTest {
    @Test
    void anAppendableTypeGainsDefaultsAtEveryLevel() {
        newer.Appended.View sample = view(newer.Appended.TYPE, build(older.Appended.TYPE, XCDR2, old -> {
            old.parts().add().count(1);
            old.parts().add().count(2);
            old.name("arm");
        }));
        assertThat(sample.copyTo(null))
                .hasToString(
                        "Appended[parts=[Part[count=1, unit=none], Part[count=2, unit=none]], name=arm, gain=Gain[value=1.5], extra=null]");
    }

    @Test
    void anAppendableTypeSkipsWhatWasAdded() {
        older.Appended.View sample = view(older.Appended.TYPE, build(newer.Appended.TYPE, XCDR2, later -> {
            later.parts().add().count(1).unit("metres");
            later.parts().add().count(2);
            later.name("arm").extra(3);
        }));
        assertThat(sample.copyTo(null)).hasToString("Appended[parts=[Part[count=1], Part[count=2]], name=arm]");
    }

    @ParameterizedTest
    @EnumSource
    void aTopLevelAppendableTypeEvolvesInBothRepresentations(DataRepresentation representation) {
        byte[] old = build(older.Flat.TYPE, representation, sample -> sample.name("a"));
        byte[] later = build(
                newer.Flat.TYPE, representation, sample -> sample.name("b").count(1));
        assertThat(view(newer.Flat.TYPE, old).copyTo(null)).hasToString("Flat[name=a, count=7, more=[]]");
        assertThat(view(older.Flat.TYPE, later).name()).hasToString("b");

        old[3] = 0; // As from a peer that does not declare its padding.
        assertThat(view(newer.Flat.TYPE, old).count()).isEqualTo(7);
    }

    @ParameterizedTest
    @EnumSource
    void aMutableTypeMatchesMembersById(DataRepresentation representation) {
        byte[] old = build(
                older.Changed.TYPE,
                representation,
                sample -> sample.name("a").dropped(2).count(3));
        byte[] later = build(
                newer.Changed.TYPE,
                representation,
                sample -> sample.count(4).added("x").name("b"));
        assertThat(view(newer.Changed.TYPE, old).copyTo(null)).hasToString("Changed[count=3, added=new, name=a]");
        assertThat(view(older.Changed.TYPE, later).copyTo(null)).hasToString("Changed[name=b, dropped=0.0, count=4]");
    }

    @ParameterizedTest
    @EnumSource
    void anUnknownMemberThatMustBeUnderstoodDropsTheSample(DataRepresentation representation) {
        assertThat(isValid(older.Changed.TYPE, encode(newer.Demanding.TYPE, new newer.Demanding(), representation)))
                .isFalse();
    }

    @Test
    void anUnknownBranchLeavesOnlyTheDiscriminator() {
        older.Event.View event = view(older.Event.TYPE, encode(newer.Event.TYPE, new newer.Event().text("x"), XCDR2));
        assertThat(event.discriminator()).isEqualTo(2);
        assertThat(event.hasCode()).isFalse();
    }

    @Test
    void aSmallSampleCannotStandForAHugeOneThroughDefaults() {
        SampleDecoder<lopsided.NewerGrid.View> decoder = lopsided.NewerGrid.TYPE.newDecoder();
        assertThat(bindCells(decoder, 4000)).isFalse();

        for (int sample = 0; sample < 3; sample++) {
            assertThat(bindCells(decoder, 16)).isTrue();
            assertThat(decoder.view().copyTo(null).cells).hasSize(16).allMatch(cell -> cell.image.length == 1 << 20);
        }
    }

    private static boolean bindCells(SampleDecoder<?> decoder, int count) {
        byte[] payload = build(lopsided.OlderGrid.TYPE, XCDR2, grid -> {
            for (int i = 0; i < count; i++) {
                grid.cells().add().id(i);
            }
        });
        return decoder.bind(Payloads.offHeap(payload), 0, payload.length);
    }
}
