package dev.gyre.internal.xtypes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Complete TypeObjects that no compiler would make, with the right hashes. */
final class HandMadeType {
    static final Consumer<XcdrOutput> INT32 = out -> out.octet(0x04);

    final List<TypeObject> objects = new ArrayList<>();

    static Consumer<XcdrOutput> sequenceOf(Consumer<XcdrOutput> element) {
        return out -> element.accept(int16(out.octet(0x80).octet(0xf2), 1).octet(0));
    }

    static Consumer<XcdrOutput> arrayOf(Consumer<XcdrOutput> element, int... dimensions) {
        return out -> {
            int16(out.octet(0x91).octet(0xf2), 1).int32(dimensions.length);
            IntStream.of(dimensions).forEach(out::int32);
            element.accept(out);
        };
    }

    /** An appendable struct. */
    static byte[] struct(String name, int members, IntFunction<String> names, IntFunction<Consumer<XcdrOutput>> types) {
        var out = new XcdrOutput();
        out.delimited(() -> {
            int16(out.octet(0xf2).octet(0x51), Type.Declared.IS_APPENDABLE)
                    .delimited(() -> out.octet(0).octet(0).octet(0).string(name));
            out.sequence(
                    IntStream.range(0, members).boxed().toList(),
                    i -> out.delimited(() -> {
                        types.apply(i).accept(int16(out.int32(i), 1));
                        out.string(names.apply(i)).octet(0).octet(0);
                    }));
        });
        return out.toBytes();
    }

    static byte[] alias(Consumer<XcdrOutput> type) {
        var out = new XcdrOutput();
        out.delimited(() -> {
            int16(out.octet(0xf2).octet(0x30), 0)
                    .delimited(() -> out.octet(0).octet(0).string("A"));
            out.delimited(() -> type.accept(int16(out, 0)));
        });
        return out.toBytes();
    }

    /** A type that names itself. */
    static TypeGraph recursive(Function<Consumer<XcdrOutput>, byte[]> object) {
        byte[] unhashed = object.apply(new TypeIdentifier(true, "00".repeat(14), 1, 1)::write);
        var self = new TypeIdentifier(
                true, Hashes.ofObject(new XcdrOutput().int32(1).octets(unhashed).toBytes()), 1, 1);
        return TypeCollector.collect(self, List.of(new TypeObject(self, object.apply(self::write), false)));
    }

    /** Adds a struct all of whose members have one type, and returns its identifier's writer. */
    Consumer<XcdrOutput> addStruct(int members, Consumer<XcdrOutput> type) {
        return add(struct("S" + objects.size(), members, i -> "m" + i, _ -> type));
    }

    Consumer<XcdrOutput> add(byte[] object) {
        var identifier = new TypeIdentifier(true, Hashes.ofObject(object), 0, 0);
        objects.add(new TypeObject(identifier, object, false));
        return identifier::write;
    }

    /** The last object is the root. */
    TypeGraph collect() {
        return TypeCollector.collect(objects.getLast().identifier(), objects);
    }

    private static XcdrOutput int16(XcdrOutput out, int value) {
        return (out.length() % 2 == 0 ? out : out.octet(0)).octet(value).octet(value >> 8);
    }
}
