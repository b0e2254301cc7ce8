package dev.gyre.internal.dynamic;

import static dev.gyre.internal.dynamic.Payloads.dirty;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.SampleEncoder;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.agrona.concurrent.UnsafeBuffer;

/** Compiled code must do what the interpreter does with the same generated classes. */
class CompiledCodeTest {
    private static final int ROOM = 1 << 18;
    private static final UnsafeBuffer MEMORY = dirty(ROOM + 16);

    @Provide
    Arbitrary<Forms<?, ?, ?>> types() {
        return Arbitraries.of(compiledTypes());
    }

    private static List<Forms<?, ?, ?>> compiledTypes() {
        return Forms.ALL.stream()
                .filter(type -> type.generated().codec() != null)
                .toList();
    }

    /** Otherwise the other tests would compare the interpreter with itself. */
    @Example
    void whatGyreWritesNeedsNoInterpreter() throws ReflectiveOperationException {
        assertThat(compiledTypes())
                .map(Forms::toString)
                .contains(
                        "compiled::Runs", "compiled::Lists", "constructs::Everything", "sensor_msgs::msg::dds_::Imu_");
        for (Forms<?, ?, ?> type : compiledTypes()) {
            for (DataRepresentation representation : DataRepresentation.values()) {
                Object view = Payloads.view(type.generated(), type.randomPayload(1, representation));
                Object builder = type.generated().newEncoder(representation).begin(MEMORY, 0, ROOM);

                assertThat(view)
                        .as("%s in %s", type, representation)
                        .extracting("_node")
                        .isNull();
                assertThat(builder).extracting("_node").isNull();
            }
        }
    }

    @Property(seed = "1", tries = 3000)
    void buildersAgreeWhateverIsCalled(
            @ForAll("types") Forms<?, ?, ?> type, @ForAll long seed, @ForAll DataRepresentation representation) {
        compareBuilders(type, seed, representation);
    }

    private static <T, B> void compareBuilders(Forms<T, ?, B> type, long seed, DataRepresentation representation) {
        SampleEncoder<T, B> compiled = type.generated().newEncoder(representation);
        SampleEncoder<T, B> interpreted = type.interpreted().newEncoder(representation);
        for (long next = seed; next != seed + 3; next++) { // A loan must owe nothing to the one before it.
            T plain = type.randomPlain(next);
            String expected = build(type, interpreted, plain, next, ROOM);
            assertThat(build(type, compiled, plain, next, ROOM)).isEqualTo(expected);

            // Compiled code reserves a whole run at once, and so may find out sooner that there is no room.
            int little = 4 + new Random(next).nextInt(expected.length() / 2);
            assertThat(build(type, compiled, plain, next, little).replaceFirst("(?s).*Exception.*", "refused"))
                    .isEqualTo(
                            build(type, interpreted, plain, next, little).replaceFirst("(?s).*Exception.*", "refused"));
        }
    }

    private static <T, B> String build(
            Forms<T, ?, B> type, SampleEncoder<T, B> encoder, T plain, long seed, int capacity) {
        RandomBuilding building = new RandomBuilding(seed);
        String outcome = written(capacity, () -> {
            building.build(encoder.begin(MEMORY, 4, capacity), plain, type.shape());
            return encoder.finish();
        });
        return outcome.contains("Exception") ? outcome + " at " + building.calls : outcome;
    }

    /** The bytes in hexadecimal, or the exception. Nothing outside the capacity may change. */
    private static String written(int capacity, IntSupplier write) {
        MEMORY.setMemory(0, Math.min(capacity, 1 << 14) + 12, (byte) 0xa5);
        MEMORY.putLong(4 + capacity, -1);
        String outcome = outcome(() -> HexFormat.of().formatHex(Payloads.bytes(MEMORY, 4, write.getAsInt())));
        assertThat(MEMORY.getInt(0)).isEqualTo(0xa5a5a5a5);
        assertThat(MEMORY.getLong(4 + capacity)).isEqualTo(-1);
        return outcome;
    }

    private static String outcome(Supplier<String> action) {
        try {
            return action.get();
        } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            return e.toString();
        }
    }

    @Property(seed = "2", tries = 1500)
    void plainObjectsHaveTheSameSizesBytesAndErrors(
            @ForAll("types") Forms<?, ?, ?> type, @ForAll long seed, @ForAll DataRepresentation representation)
            throws ReflectiveOperationException {
        comparePlain(type, seed, representation);
    }

    private static <T> void comparePlain(Forms<T, ?, ?> type, long seed, DataRepresentation representation)
            throws ReflectiveOperationException {
        SampleEncoder<T, ?> compiled = type.generated().newEncoder(representation);
        SampleEncoder<T, ?> interpreted = type.interpreted().newEncoder(representation);
        T plain = type.randomPlain(seed);
        Random random = new Random(seed);
        int size = interpreted.sizeOf(plain);

        assertThat(compiled.sizeOf(plain)).isEqualTo(size);
        assertThat(type.generated().sizeOf(plain, representation)).isEqualTo(size);
        for (int capacity : new int[] {size, size - 1, random.nextInt(size)}) {
            assertThat(written(capacity, () -> compiled.encode(plain, MEMORY, 4, capacity)))
                    .isEqualTo(written(capacity, () -> interpreted.encode(plain, MEMORY, 4, capacity)));
        }

        outgrowAMember(plain, random);
        assertThat(written(ROOM, () -> compiled.encode(plain, MEMORY, 4, ROOM)))
                .isEqualTo(written(ROOM, () -> interpreted.encode(plain, MEMORY, 4, ROOM)));
    }

    private static void outgrowAMember(Object plain, Random random) throws ReflectiveOperationException {
        List<Field> members = Arrays.stream(plain.getClass().getFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
        Field member = members.get(random.nextInt(members.size()));
        switch (member.get(plain)) {
            case String text -> member.set(plain, text + (random.nextBoolean() ? "x" : "é").repeat(8));
            case Character _ -> member.set(plain, '漢');
            case List<?> list -> {
                List<Object> twice = new ArrayList<>(list);
                twice.addAll(list);
                member.set(plain, twice);
            }
            case Object array
            when array.getClass().isArray() ->
                member.set(plain, Array.newInstance(array.getClass().componentType(), random.nextInt(8)));
            case null, default -> {}
        }
    }

    @Property(seed = "3", tries = 1000)
    void aViewIsCopiedAlikeBetweenCompiledCodeAndTheInterpreter(
            @ForAll("types") Forms<?, ?, ?> type,
            @ForAll long seed,
            @ForAll DataRepresentation from,
            @ForAll DataRepresentation to)
            throws ReflectiveOperationException {
        String expected = HexFormat.of().formatHex(type.randomPayload(seed, to));
        for (CdrType<?, ?, ?> reading : List.of(type.generated(), type.interpreted())) {
            Object view = Payloads.view(reading, type.randomPayload(seed, from));
            for (CdrType<?, ?, ?> writing : List.of(type.generated(), type.interpreted())) {
                SampleEncoder<?, ?> encoder = writing.newEncoder(to);
                Object builder = encoder.begin(MEMORY, 4, ROOM);
                builder.getClass().getMethod("copyFrom", view.getClass()).invoke(builder, view);

                assertThat(HexFormat.of().formatHex(Payloads.bytes(MEMORY, 4, encoder.finish())))
                        .isEqualTo(expected);
            }
        }
    }

    /** One decoder and one hasher see them all, so each must pass between compiled code and the interpreter. */
    @Property(seed = "4", tries = 1500)
    void anyPayloadGetsTheSameVerdictValuesAndHash(
            @ForAll("types") Forms<?, ?, ?> type, @ForAll long seed, @ForAll DataRepresentation representation) {
        byte[] good = type.randomPayload(seed, representation);
        Receiver compiled = new Receiver(type.generated());
        Receiver interpreted = new Receiver(type.interpreted());
        Random random = new Random(seed);

        for (int i = 0; i < 30; i++) {
            byte[] payload = i % 10 == 0 ? good : damage(good, random);
            MEMORY.putBytes(4, payload);
            List<Object> expected = interpreted.receive(payload.length);

            assertThat(compiled.receive(payload.length))
                    .as("%s", HexFormat.of().formatHex(payload))
                    .isEqualTo(expected);
        }
    }

    private static byte[] damage(byte[] good, Random random) {
        UnsafeBuffer bytes = new UnsafeBuffer(good.clone());
        int at = random.nextInt(good.length);
        int[] lengths = {-1, -4, 0, 1, 2, 4, Integer.MAX_VALUE, Integer.MIN_VALUE, 0x2000_0001, good.length - at};
        if (random.nextInt(3) == 0) { // Another vendor's mark, and padding that may not be there.
            bytes.putByte(2, (byte) (random.nextInt(8) << 4));
            bytes.putByte(3, (byte) random.nextInt(4));
        }
        switch (random.nextInt(7)) {
            case 0 -> bytes.putByte(at, (byte) random.nextInt());
            case 1 -> bytes.putInt(at & ~3, lengths[random.nextInt(lengths.length)], ByteOrder.LITTLE_ENDIAN);
            case 2 -> bytes.putByte(at & ~3, (byte) (bytes.getByte(at & ~3) + random.nextInt(-8, 9)));
            case 3 -> bytes.putByte(1, (byte) random.nextInt(12));
            case 4 -> {
                return Arrays.copyOf(bytes.byteArray(), at);
            }
            case 5 -> {
                return Arrays.copyOf(bytes.byteArray(), good.length + random.nextInt(-4, 9));
            }
            default -> {}
        }
        return bytes.byteArray();
    }

    private record Receiver(CdrType<?, ?, ?> type, SampleDecoder<?> decoder, KeyHasher hasher) {
        Receiver(CdrType<?, ?, ?> type) {
            this(type, type.newDecoder(), type.isKeyed() ? type.newKeyHasher() : null);
        }

        List<Object> receive(int length) {
            List<Object> seen = new ArrayList<>();
            boolean isValid = decoder.bind(MEMORY, 4, length);
            seen.add(isValid ? decoder.view().toString() : decoder.cause());
            if (hasher != null) {
                seen.add(hasher.hash(MEMORY, 4, length, false) ? List.of(hasher.high(), hasher.low()) : "malformed");
                boolean hasHash = hasher.hashUnvalidated(MEMORY, 4, length);
                if (isValid) {
                    assertThat(hasHash).isTrue();
                    assertThat(List.of(hasher.high(), hasher.low())).isEqualTo(seen.getLast());
                }
            }
            return seen;
        }
    }
}
