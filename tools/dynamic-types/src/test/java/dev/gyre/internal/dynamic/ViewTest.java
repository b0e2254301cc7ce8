package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.dirty;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.hex;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import constructs.Choice;
import constructs.Optionals;
import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.TextView;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.NoSuchElementException;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sensor_msgs.msg.Image;
import sensor_msgs.msg.JointState;
import std_msgs.msg.Header;

class ViewTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bytesAreReadWhereTheyLie(boolean onTheHeap) {
        byte[] bytes = build(Image.TYPE, XCDR1, image -> image.data(new byte[] {1, 2, 3, 4}));
        UnsafeBuffer payload = onTheHeap ? new UnsafeBuffer(bytes) : Payloads.offHeap(bytes);
        SampleDecoder<Image.View> decoder = Image.TYPE.newDecoder();
        assertThat(decoder.bind(payload, 0, bytes.length)).isTrue();
        DirectBuffer pixels = decoder.view().data().buffer();

        payload.putByte(bytes.length - 1, (byte) 9);

        assertThat(pixels.capacity()).isEqualTo(4);
        assertThat(pixels.getByte(3)).isEqualTo((byte) 9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "base", "é", "a漢\uD83D\uDE00z"})
    void textIsComparedWithoutAString(String piece) {
        for (String text : List.of(piece, piece.repeat(50))) {
            TextView viewed = view(Header.TYPE, build(Header.TYPE, XCDR1, header -> header.frameId(text)))
                    .frameId();
            assertThat(viewed.contentEquals(text)).isTrue();
            assertThat(viewed.contentEquals(text + "a")).isFalse();
            assertThat(viewed.contentEquals(text.replaceFirst(".$|^$", "è"))).isFalse();
            assertThat(viewed.contentEquals(text.replaceFirst(".$", ""))).isEqualTo(text.isEmpty());
            assertThat(view(Header.TYPE, build(Header.TYPE, XCDR2, header -> header.frameId(viewed)))
                            .frameId())
                    .hasToString(text);
        }
    }

    @Test
    void textThatIsNotUnicodeIsReplaced() {
        TextView broken = view(Header.TYPE, hex("00010000 00000000 00000000 04000000 61ffe600"))
                .frameId();
        assertThat(broken.appendTo(new StringBuilder()))
                .hasToString("a\uFFFD\uFFFD")
                .hasToString(broken.toString());
        assertThat(view(Header.TYPE, build(Header.TYPE, XCDR1, header -> header.frameId("é\uD83D")))
                        .frameId())
                .hasToString("é?");
    }

    @Test
    void whatIsNotThereThrows() {
        Optionals.View optionals = view(Optionals.TYPE, encode(Optionals.TYPE, new Optionals(), XCDR2));
        Choice.View choice = view(Choice.TYPE, encode(Choice.TYPE, new Choice().text("a"), XCDR2));
        JointState.View state = view(JointState.TYPE, encode(JointState.TYPE, new JointState(), XCDR1));
        assertThatThrownBy(optionals::real).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(choice::ragged).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> state.name().get(0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> state.position().get(0)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void allThatWasHandedOutThrowsOnceUnbound(boolean byABadSample) {
        byte[] payload = build(
                JointState.TYPE, XCDR1, state -> state.name(List.of("hip")).position(new double[] {1}));
        UnsafeBuffer memory = dirty(payload.length);
        memory.putBytes(0, payload);
        SampleDecoder<JointState.View> decoder = JointState.TYPE.newDecoder();
        assertThat(decoder.bind(memory, 0, payload.length)).isTrue();
        Header.View header = decoder.view().header();
        ListView<TextView> names = decoder.view().name();
        TextView name = names.get(0);
        ArrayView.OfDouble position = decoder.view().position();
        List<DirectBuffer> buffers = List.of(name.buffer(), position.buffer());
        MemorySegment segment = position.segment();
        if (byABadSample) {
            assertThat(decoder.bind(memory, 0, payload.length - 4)).isFalse();
        } else {
            decoder.unbind();
        }

        assertThat(List.<Runnable>of(
                        decoder.view()::name,
                        header::stamp,
                        names::size,
                        name::buffer,
                        position::size,
                        () -> segment.get(ValueLayout.JAVA_BYTE, 0)))
                .allSatisfy(use -> assertThatThrownBy(use::run).isInstanceOf(IllegalStateException.class));
        assertThat(buffers)
                .allSatisfy(buffer ->
                        assertThatThrownBy(() -> buffer.getByte(0)).isInstanceOf(IndexOutOfBoundsException.class));
    }
}
