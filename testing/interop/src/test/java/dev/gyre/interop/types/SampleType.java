package dev.gyre.interop.types;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Model;
import interop.Collections;
import interop.Derived;
import interop.Listed;
import interop.LongKey;
import interop.Mapped;
import interop.Mutable;
import interop.Optionals;
import interop.Primitives;
import interop.Recursive;
import interop.Variants;
import interop.Wide;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A generated type that crosses to the peers. */
record SampleType<T, V, B>(DataType<T, V, B> type, BiFunction<V, T, T> copyTo) {
    private static final Path IDL = Path.of("src/test/types").toAbsolutePath();

    private static final Model MODEL = Sources.read(List.of(IDL), List.of());
    private static final List<SampleType<?, ?, ?>> ALL = List.of(
            new SampleType<>(Primitives.TYPE, Primitives.View::copyTo),
            new SampleType<>(Collections.TYPE, Collections.View::copyTo),
            new SampleType<>(Variants.TYPE, Variants.View::copyTo),
            new SampleType<>(Derived.TYPE, Derived.View::copyTo),
            new SampleType<>(LongKey.TYPE, LongKey.View::copyTo),
            new SampleType<>(Wide.TYPE, Wide.View::copyTo),
            new SampleType<>(interop.Appendable.TYPE, interop.Appendable.View::copyTo),
            new SampleType<>(Mapped.TYPE, Mapped.View::copyTo),
            new SampleType<>(Listed.TYPE, Listed.View::copyTo),
            new SampleType<>(Recursive.TYPE, Recursive.View::copyTo),
            new SampleType<>(Optionals.TYPE, Optionals.View::copyTo),
            new SampleType<>(Mutable.TYPE, Mutable.View::copyTo));

    static SampleType<?, ?, ?> named(String name) {
        return ALL.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    }

    String name() {
        return model().name().simple();
    }

    T sample(int seed) {
        return decode(payload(seed, DataRepresentation.XCDR2));
    }

    DirectBuffer payload(int seed, DataRepresentation representation) {
        var tree = SeededTrees.sample(model(), seed);
        return encode(WireType.of(TreeType.of(model())).newEncoder(representation), tree);
    }

    T decode(DirectBuffer payload) {
        SampleDecoder<V> decoder = type.newDecoder();
        if (!decoder.bind(payload, 0, payload.capacity())) {
            throw new AssertionError("a malformed " + name());
        }
        return copyTo.apply(decoder.view(), null);
    }

    Aggregate model() {
        return MODEL.find(type.name()).orElseThrow();
    }

    private static <S> DirectBuffer encode(SampleEncoder<S, ?> encoder, S sample) {
        UnsafeBuffer payload = new UnsafeBuffer(new byte[encoder.sizeOf(sample)]);
        encoder.encode(sample, payload, 0, payload.capacity());
        return payload;
    }
}
