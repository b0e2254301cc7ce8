package dev.gyre.internal.xtypes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.fuzz.Target;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.xtypes.MatchRules.Option;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A peer's complete type, through all that Gyre does with one: it is checked, compared, printed, and given samples.
 *
 * <p>No fuzzer can guess a hash, so an input leaves them to this class. It is a number of TypeObjects, and then a payload.
 * The last object is the root. Each names earlier ones by {@link #placeholder}s or, if the first byte is odd, they are one
 * strongly connected component whose hash is zero.
 */
public final class TypeObjectsTarget implements Target {
    private static final String NO_HASH = "\u00f2" + "\0".repeat(TypeIdentifier.HASH_LENGTH);
    private static final int MAX_SAMPLE_LENGTH = 1 << 20;

    private final List<DataType<?, ?, ?>> types = List.of(
            constructs.Everything.TYPE,
            constructs.Mutable.TYPE,
            constructs.Derived.TYPE,
            keys.Nested.TYPE,
            keys.Tagged.TYPE,
            extended.Maps.TYPE,
            extended.Packed.TYPE,
            extended.Letters.TYPE,
            extended.Tree.TYPE,
            extended.Binary.TYPE,
            extended.Sum.TYPE);

    @Override
    public List<byte[]> seeds() {
        return types.stream().map(TypeObjectsTarget::seed).toList();
    }

    private static byte[] seed(DataType<?, ?, ?> type) {
        TypeGraph graph = graphOf(type);
        boolean isComponent = graph.identifier().componentLength() > 0;
        List<TypeIdentifier> order =
                new ArrayList<>(isComponent ? graph.identifier().component() : List.of());
        if (!isComponent) {
            addAfterParts(graph, graph.identifier(), order);
        }
        Map<TypeIdentifier, TypeObject> objects = TypeObject.byIdentifier(graph.objects());
        var out = new XcdrOutput().octet(isComponent ? 1 : 0).int32(order.size());
        for (TypeIdentifier identifier : order) {
            String object = text(objects.get(identifier).bytes());
            for (int i = 0; i < order.size(); i++) {
                object = object.replace(reference(order.get(i)), isComponent ? NO_HASH : placeholder(i));
            }
            out.align().octets(object.getBytes(ISO_8859_1));
        }
        var dynamic = WireType.of(DynamicType.of(type).dataType());
        var payload = new UnsafeBuffer(new byte[dynamic.sizeOf(Map.of())]);
        dynamic.newEncoder(dynamic.representations().getFirst()).encode(Map.of(), payload, 0, payload.capacity());
        return out.octets(payload.byteArray()).toBytes();
    }

    private static void addAfterParts(TypeGraph graph, Type type, List<TypeIdentifier> order) {
        graph.lookUp(type).parts().forEach(part -> addAfterParts(graph, part, order));
        if (type instanceof TypeIdentifier identifier && !order.contains(identifier)) {
            order.add(identifier);
        }
    }

    @Override
    public boolean run(byte[] input) {
        var in = new XcdrInput(input, false);
        TypeGraph graph;
        try {
            List<TypeObject> objects = (in.octet() & 1) == 0 ? chain(in) : component(in);
            if (objects.isEmpty()) {
                return false;
            }
            graph = TypeCollector.collect(objects.getLast().identifier(), objects);
        } catch (InvalidTypeException refused) {
            return false;
        }
        compare(graph);
        DynamicType type = GraphType.learnt("T", graph, TypeDialect.STANDARD);
        assertThat(type.toIdl()).doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]|(?m)^\\s*#");
        var rest = new XcdrOutput();
        while (in.hasMore()) {
            rest.octet(in.octet());
        }
        try {
            use(type.dataType(), rest.toBytes());
        } catch (UnsupportedOperationException unreadable) {
            assertThat(unreadable).hasMessageStartingWith("Gyre cannot read");
        }
        return true;
    }

    private static List<TypeObject> chain(XcdrInput in) {
        List<TypeObject> objects = new ArrayList<>();
        for (int left = in.count(200, "types"); left > 0; left--) {
            String object = text(in.delimitedBytes());
            for (int i = 0; i < objects.size(); i++) {
                object = object.replace(placeholder(i), reference(objects.get(i).identifier()));
            }
            byte[] bytes = object.getBytes(ISO_8859_1);
            objects.add(new TypeObject(new TypeIdentifier(true, Hashes.ofObject(bytes), 0, 0), bytes, false));
        }
        return objects;
    }

    private static List<TypeObject> component(XcdrInput in) {
        int count = in.count(200, "types");
        List<byte[]> unhashed = Stream.generate(in::delimitedBytes).limit(count).toList();
        var sequence = new XcdrOutput().int32(count);
        unhashed.forEach(object -> sequence.align().octets(object));
        String hash = Hashes.ofObject(sequence.toBytes());
        List<TypeObject> objects = new ArrayList<>();
        for (byte[] object : unhashed) {
            var identifier = new TypeIdentifier(true, hash, count, objects.size() + 1);
            byte[] bytes = text(object).replace(NO_HASH, reference(identifier)).getBytes(ISO_8859_1);
            objects.add(new TypeObject(identifier, bytes, false));
        }
        return objects;
    }

    private void compare(TypeGraph graph) {
        for (MatchRules rules : List.of(
                MatchRules.of(),
                MatchRules.of(Option.DISALLOW_COERCION, Option.COMPARE_DECLARATIONS),
                MatchRules.of(
                        Option.XCDR1, Option.PREVENT_WIDENING, Option.IGNORE_MEMBER_NAMES, Option.MIXED_DIALECTS))) {
            assertThat(Assignability.refusal(graph, graph, rules)).isEmpty();
            for (DataType<?, ?, ?> other : types) {
                var _ = Assignability.refusal(graph, graphOf(other), rules);
                var _ = Assignability.refusal(graphOf(other), graph, rules);
            }
        }
    }

    /** What is valid can be shown and hashed, and the default sample is valid. */
    private static void use(DataType<Map<String, Object>, DynamicData, ?> type, byte[] payload) {
        var decoder = type.newDecoder();
        var buffer = new UnsafeBuffer(Arrays.copyOf(payload, payload.length));
        if (type.sizeOf(Map.of()) > MAX_SAMPLE_LENGTH) {
            return;
        }
        assertThat(type.copyOf(type.viewOf(Map.of()))).isNotNull();
        if (decoder.bind(buffer, 0, payload.length)) {
            assertThat(decoder.view().toString()).startsWith("{");
            assertThat(!type.isKeyed() || WireType.of(type).newKeyHasher().hash(buffer, 0, payload.length, false))
                    .isTrue();
        }
    }

    private static TypeGraph graphOf(DataType<?, ?, ?> type) {
        return WireType.of(type).descriptor().graph(TypeDialect.STANDARD);
    }

    private static String placeholder(int index) {
        return "\u00f2" + (char) index + "P".repeat(TypeIdentifier.HASH_LENGTH - 1);
    }

    private static String reference(TypeIdentifier identifier) {
        return "\u00f2" + text(HexFormat.of().parseHex(identifier.hash()));
    }

    private static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
