package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Type;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One type in its generated and its dynamic form. */
record Forms<T, V, B>(
        Class<T> plainClass,
        CdrType<T, V, B> generated,
        DataType<Map<String, Object>, DynamicData, DynamicBuilder> dynamic) {

    static final List<Forms<?, ?, ?>> ALL = load();

    private static List<Forms<?, ?, ?>> load() {
        List<Path> sources = List.of(
                        "compiled.idl",
                        "constructs.idl",
                        "evolution.idl",
                        "extended.idl",
                        "keys.idl",
                        "vendors.idl",
                        "sensor_msgs")
                .stream()
                .map(name -> Path.of("src/test/types", name))
                .toList();
        List<Forms<?, ?, ?>> types = new ArrayList<>();
        for (Type.Declared type : Sources.read(sources, List.of()).types()) {
            if (type instanceof Aggregate aggregate
                    && !aggregate.name().simple().endsWith(".Entry")) {
                try {
                    types.add(of(Class.forName(type.toString().replace("::", ".")), aggregate));
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(type + " was not generated", e);
                }
            }
        }
        return types;
    }

    static Forms<?, ?, ?> of(Class<?> plainClass) {
        return ALL.stream()
                .filter(type -> type.plainClass.equals(plainClass))
                .findFirst()
                .orElseThrow();
    }

    @SuppressWarnings("unchecked")
    static <T> Forms<T, ?, ?> of(Class<T> plainClass, Aggregate model) throws ReflectiveOperationException {
        return new Forms<>(
                plainClass, (CdrType<T, ?, ?>) plainClass.getField("TYPE").get(null), TreeType.of(model));
    }

    Shape.Aggregate shape() {
        return generated.shape();
    }

    /** The generated classes without their compiled code. */
    CdrType<T, V, B> interpreted() {
        return Payloads.interpreted(generated);
    }

    byte[] randomPayload(long seed, DataRepresentation representation) {
        return Payloads.encode(dynamic, new RandomTrees(seed).members(shape()), representation);
    }

    T randomPlain(long seed) {
        return generated.copyOf(Payloads.view(interpreted(), randomPayload(seed, DataRepresentation.XCDR2)));
    }

    T copy(V view, T reusable) throws ReflectiveOperationException {
        return plainClass.cast(view.getClass().getMethod("copyTo", plainClass).invoke(view, reusable));
    }

    /** Sends a sample through every form, and checks that each sees the same values and writes the same bytes. */
    void assertAgreeOn(long seed, DataRepresentation representation, ByteOrder order)
            throws ReflectiveOperationException {
        RandomTrees trees = new RandomTrees(seed);
        Map<String, Object> sample = trees.members(shape());
        byte[] payload = Payloads.encode(dynamic, sample, representation, order);
        assertThat(Trees.of(Payloads.view(dynamic, payload))).isEqualTo(sample);

        V view = Payloads.view(generated, payload);
        assertThat(Mirror.tree(view, shape())).isEqualTo(sample);

        T used = copy(Payloads.view(generated, Payloads.encode(dynamic, trees.members(shape()), representation)), null);
        T plain = copy(view, used);
        assertThat(Mirror.tree(plain, shape())).isEqualTo(sample);
        assertThat(plain).isSameAs(used).isEqualTo(copy(view, null)).hasSameHashCodeAs(copy(view, null));
        assertThat(Payloads.encode(generated, plain, representation, order)).isEqualTo(payload);

        for (Notation notation : Notation.values()) {
            Map<String, Object> parsed = notation.parse(notation.format(sample));
            assertThat(Payloads.encode(dynamic, parsed, representation, order))
                    .as("%s", notation)
                    .isEqualTo(payload);
        }
    }

    /** Checks that a new plain object, an untouched builder and an empty map are the same sample. */
    void assertAgreeOnDefaults(DataRepresentation representation) throws ReflectiveOperationException {
        assertThat(Payloads.encode(generated, plainClass.getConstructor().newInstance(), representation))
                .isEqualTo(Payloads.build(generated, representation, untouched -> {}))
                .isEqualTo(Payloads.encode(dynamic, Map.of(), representation));
    }

    @Override
    public String toString() {
        return generated.name();
    }
}
