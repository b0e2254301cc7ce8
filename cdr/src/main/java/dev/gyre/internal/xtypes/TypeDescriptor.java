package dev.gyre.internal.xtypes;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a topic's type says about itself on the wire. The compiler has worked it out, so announcing a type hashes
 * and parses nothing. Threads that race to unpack it make equal parts.
 *
 * <p>The packed form is a big-endian int of flags, and then each {@link Part} after its length.
 */
public final class TypeDescriptor {
    /** The type has a struct or union with no extensibility annotation. */
    public static final int UNANNOTATED = 1;

    /** It has such an enum or bitmask. */
    public static final int UNANNOTATED_ENUM = 1 << 1;

    /** The type came from a peer. */
    public static final int LEARNT = 1 << 2;

    /** That peer's dialect is {@link TypeDialect#CYCLONE_0_10}. */
    public static final int IN_OLD_DIALECT = 1 << 3;

    /** The type has a {@code long double}. */
    public static final int LONG_DOUBLE = 1 << 4;

    private enum Part {
        /** A TypeInformation for Gyre's peers, without lists of dependencies. */
        BRIEF_INFORMATION,

        /** A whole TypeInformation, or nothing if Cyclone DDS 11 might give the same IDL other identifiers. */
        INFORMATION,

        /** A TypeIdentifierTypeObjectPairSeq. */
        OBJECTS,

        /** Nothing if Cyclone DDS 0.10 cannot describe the type. */
        OLD_INFORMATION,

        /** Nothing if they are the same in both dialects. */
        OLD_OBJECTS
    }

    private final String[] base64;
    private volatile byte @Nullable [] packed;
    private volatile @Nullable TypeGraph graph;
    private volatile @Nullable TypeGraph oldGraph;

    /** The packed form is in pieces, because Java limits the length of a constant. */
    public TypeDescriptor(String... base64) {
        this.base64 = base64;
    }

    /** Describes a peer's type as that peer did. */
    public static TypeDescriptor learnt(TypeGraph graph, TypeDialect dialect) {
        TypeObject root = graph.objects().stream()
                .filter(object -> object.identifier().equals(graph.identifier()))
                .findFirst()
                .orElseThrow();
        byte[] information = TypeInformation.encode(root);
        var objects = new XcdrOutput();
        TypeObject.writeAll(graph.objects(), objects);
        ByteBuffer packed = ByteBuffer.allocate(
                        Integer.BYTES * (1 + Part.values().length) + information.length + objects.length())
                .putInt(LEARNT
                        | (dialect == TypeDialect.CYCLONE_0_10 ? IN_OLD_DIALECT : 0)
                        | (graph.has(Primitive.FLOAT128) ? LONG_DOUBLE : 0));
        packed.putInt(information.length).put(information).putInt(0);
        packed.putInt(objects.length()).put(objects.toBytes());
        var descriptor = new TypeDescriptor();
        descriptor.packed = packed.array();
        descriptor.graph = graph;
        return descriptor;
    }

    public int flags() {
        return ByteBuffer.wrap(packed()).getInt();
    }

    public byte[] briefInformation() {
        return part(Part.BRIEF_INFORMATION);
    }

    /** The TypeInformation for a Cyclone DDS of some dialect. It is empty if that one must match by name. */
    public byte[] information(TypeDialect dialect) {
        return part(dialect == TypeDialect.CYCLONE_0_10 ? Part.OLD_INFORMATION : Part.INFORMATION);
    }

    /** The dialect in which this type is best compared with one in the {@code wanted} dialect. */
    public TypeDialect nearest(TypeDialect wanted) {
        boolean isOld = (flags() & IN_OLD_DIALECT) != 0
                || (wanted == TypeDialect.CYCLONE_0_10 && part(Part.OLD_INFORMATION).length > 0);
        return isOld ? TypeDialect.CYCLONE_0_10 : TypeDialect.STANDARD;
    }

    /** The identifiers in the {@link #nearest} dialect. */
    public TypeInformation identifiers(TypeDialect wanted) {
        return TypeInformation.read(part(hasOwnForm(wanted) ? Part.OLD_INFORMATION : Part.BRIEF_INFORMATION), false);
    }

    /**
     * The complete type in the {@link #nearest} dialect.
     *
     * @throws InvalidTypeException if it is beyond the {@link TypeLimits}
     */
    public TypeGraph graph(TypeDialect wanted) {
        boolean isOld = hasOwnForm(wanted);
        TypeGraph found = isOld ? oldGraph : graph;
        if (found == null) {
            found = TypeCollector.collect(
                    identifiers(wanted).best(), TypeObject.readAll(part(isOld ? Part.OLD_OBJECTS : Part.OBJECTS)));
            if (isOld) {
                oldGraph = found;
            } else {
                graph = found;
            }
        }
        return found;
    }

    /** The minimal and the complete objects, in every dialect. */
    public List<TypeObject> objects() {
        List<TypeObject> objects = new ArrayList<>(TypeObject.readAll(part(Part.OBJECTS)));
        if (hasOwnForm(TypeDialect.CYCLONE_0_10)) {
            objects.addAll(TypeObject.readAll(part(Part.OLD_OBJECTS)));
        }
        return objects;
    }

    private boolean hasOwnForm(TypeDialect dialect) {
        return dialect == TypeDialect.CYCLONE_0_10 && seek(Part.OLD_OBJECTS).getInt() > 0;
    }

    private byte[] part(Part part) {
        ByteBuffer in = seek(part);
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    private ByteBuffer seek(Part part) {
        ByteBuffer in = ByteBuffer.wrap(packed()).position(Integer.BYTES);
        for (Part earlier : Part.values()) {
            if (earlier == part) {
                break;
            }
            int length = in.getInt();
            in.position(in.position() + length);
        }
        return in;
    }

    private byte[] packed() {
        byte[] bytes = packed;
        if (bytes == null) {
            bytes = Base64.getDecoder().decode(String.join("", base64));
            packed = bytes;
        }
        return bytes;
    }
}
