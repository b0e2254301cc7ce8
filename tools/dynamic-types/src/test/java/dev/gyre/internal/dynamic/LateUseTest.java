package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import compiled.Lists;
import compiled.Wide;
import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.Opaque;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.TextView;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sensor_msgs.msg.JointState;

/** A view, a builder or a buffer that is used after its time may throw or show nonsense, and nothing worse. */
class LateUseTest {
    @Test
    void anElementOfAnEarlierSampleNeverReadsPastTheNewOne() {
        Lists many = new Lists();
        many.wides = Collections.nCopies(100, new Wide());
        compiled.Modes modes = new compiled.Modes();
        many.modes = List.of(List.of(modes, modes));
        UnsafeBuffer large = Payloads.offHeap(Payloads.encode(Lists.TYPE, many, XCDR1));
        UnsafeBuffer small = Payloads.offHeap(Payloads.encode(Lists.TYPE, new Lists(), XCDR1));
        SampleDecoder<Lists.View> decoder = Lists.TYPE.newDecoder();

        assertThat(decoder.bind(large, 0, large.capacity())).isTrue();
        Wide.View last = decoder.view().wides().get(99);
        ListView<compiled.Modes.View> inner = decoder.view().modes().get(0);
        assertThat(decoder.bind(small, 0, small.capacity())).isTrue();

        assertThatThrownBy(last::x).hasMessageContaining("not bound");
        assertThatThrownBy(() -> inner.get(0)).hasMessageContaining("earlier sample");
    }

    @Test
    void anotherThreadCannotCrashTheJvm(@TempDir Path directory) throws IOException, InterruptedException {
        Path output = directory.resolve("output");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:-CreateCoredumpOnCrash",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Races.class.getName())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(60, TimeUnit.SECONDS)).isTrue();
            assertThat(Files.readString(output)).endsWith("survived");
        } finally {
            child.destroyForcibly();
        }
    }

    /** One thread rebinds a coder as fast as it can, while another keeps using all that it handed out. */
    static final class Races {
        private static final long NANOS_EACH = TimeUnit.MILLISECONDS.toNanos(400);

        /** Far more than any payload here, as the engine keeps more mapped than any of its own. */
        private static final int MAPPED = 1 << 20;

        private static volatile boolean racing;

        private Races() {}

        public static void main(String[] arguments) throws InterruptedException {
            CdrType<JointState, JointState.View, JointState.Builder> compiled =
                    (CdrType<JointState, JointState.View, JointState.Builder>) JointState.TYPE;
            byte[] large = Payloads.encode(compiled, joints(2000), XCDR1);
            byte[] small = Payloads.encode(compiled, joints(1), XCDR1);
            byte[] bigEndian = Payloads.encode(compiled, joints(3), XCDR1, ByteOrder.BIG_ENDIAN);

            views(List.of(mapped(small), mapped(Payloads.encode(compiled, joints(3), XCDR1))));
            views(List.of(mapped(bigEndian), new UnsafeBuffer(large), mapped(small), new UnsafeBuffer(small)));
            builders(compiled);
            builders(Payloads.interpreted(compiled));
            opaque();
            System.out.print("survived");
        }

        private static JointState joints(int count) {
            JointState state = new JointState();
            state.name = Collections.nCopies(Math.min(count, 3), "hip");
            state.position = new double[count];
            return state;
        }

        private static UnsafeBuffer mapped(byte[] payload) {
            UnsafeBuffer memory =
                    new UnsafeBuffer(Arena.global().allocate(MAPPED).address(), payload.length);
            memory.putBytes(0, payload);
            return memory;
        }

        private static void views(List<UnsafeBuffer> payloads) throws InterruptedException {
            SampleDecoder<JointState.View> decoder = JointState.TYPE.newDecoder();
            JointState.View view = decoder.view();
            List<Runnable> uses = new ArrayList<>();
            for (UnsafeBuffer payload : payloads) {
                decoder.bind(payload, 0, payload.capacity());
                ArrayView.OfDouble position = view.position();
                ListView<TextView> names = view.name();
                TextView name = names.get(0);
                DirectBuffer buffer = position.buffer();
                uses.addAll(List.of(
                        () -> view.header().stamp().nanosec(),
                        () -> position.get(position.size() - 1),
                        () -> position.toArray(null),
                        () -> names.get(names.size() - 1).buffer().getByte(0),
                        () -> name.contentEquals("hip"),
                        () -> name.appendTo(new StringBuilder(name.toString())),
                        () -> buffer.getLong(buffer.capacity() - Long.BYTES)));
            }
            race(
                    uses,
                    () -> payloads.forEach(payload -> {
                        decoder.bind(payload, 0, payload.capacity());
                        view.position().buffer();
                        decoder.unbind();
                    }));
        }

        private static void builders(DataType<?, ?, JointState.Builder> type) throws InterruptedException {
            SampleEncoder<?, JointState.Builder> encoder = WireType.of(type).newEncoder(XCDR1);
            UnsafeBuffer loan = mapped(new byte[256]);
            JointState.Builder builder = encoder.begin(loan, 0, loan.capacity());
            ArrayBuilder.OfDouble position = builder.position();
            MutableDirectBuffer buffer = position.buffer();
            double[] values = new double[4];
            race(
                    List.of(
                            () -> builder.header().stamp(1, 2).frameId("base"),
                            () -> builder.name().add("hip"),
                            () -> builder.velocity(values),
                            () -> position.set(2, 1),
                            () -> buffer.putLong(0, 1)),
                    () -> {
                        encoder.begin(loan, 0, loan.capacity()).position().buffer();
                        position.size(1);
                        if (encoder.finish() > loan.capacity()) {
                            throw new AssertionError("a sample outgrew its loan");
                        }
                    });
        }

        private static void opaque() throws InterruptedException {
            WireType<DirectBuffer, DirectBuffer, Opaque.Builder> type = WireType.of(Opaque.named("Bytes"));
            SampleEncoder<DirectBuffer, Opaque.Builder> encoder = type.newEncoder(XCDR1);
            SampleDecoder<DirectBuffer> decoder = type.newDecoder();
            UnsafeBuffer loan = mapped(new byte[64]);
            MutableDirectBuffer lent = encoder.begin(loan, 0, loan.capacity()).buffer();
            decoder.bind(loan, 0, loan.capacity());
            race(List.of(() -> lent.putLong(0, decoder.view().getLong(0)), () -> lent.putLong(8, 1)), () -> {
                encoder.begin(loan, 0, loan.capacity()).length(16);
                decoder.bind(loan, 0, encoder.finish());
                decoder.unbind();
            });
        }

        private static void race(List<Runnable> lateUses, Runnable rebind) throws InterruptedException {
            racing = true;
            Thread late = Thread.ofPlatform().start(() -> {
                while (racing) {
                    lateUses.forEach(Races::mayThrow);
                }
            });
            try {
                for (long end = System.nanoTime() + NANOS_EACH; System.nanoTime() < end; ) {
                    mayThrow(rebind);
                }
            } finally {
                racing = false;
            }
            late.join();
        }

        private static void mayThrow(Runnable use) {
            try {
                use.run();
            } catch (RuntimeException _) {
                // It is what misuse should come to.
            }
        }
    }
}
