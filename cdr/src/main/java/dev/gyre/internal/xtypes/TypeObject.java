package dev.gyre.internal.xtypes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A serialized TypeObject, and the identifier that its sender claims for it. */
public final class TypeObject {
    private final TypeIdentifier identifier;
    private final byte[] bytes;
    private final boolean isBigEndian;

    /** The {@code bytes} begin with the object's DHEADER, and are not copied. */
    public TypeObject(TypeIdentifier identifier, byte[] bytes, boolean isBigEndian) {
        this.identifier = identifier;
        this.bytes = bytes;
        this.isBigEndian = isBigEndian;
    }

    /** Reads a little-endian TypeIdentifierTypeObjectPairSeq. */
    public static List<TypeObject> readAll(byte[] pairs) {
        return readAll(new XcdrInput(pairs, false));
    }

    static List<TypeObject> readAll(XcdrInput outer) {
        XcdrInput in = outer.delimited();
        List<TypeObject> objects = new ArrayList<>();
        for (int left = in.count(4 * TypeLimits.TYPES, "types"); left > 0; left--) {
            TypeIdentifier identifier = IdentifierParser.readIfHashed(in);
            byte[] bytes = in.delimitedBytes();
            if (identifier != null) {
                objects.add(new TypeObject(identifier, bytes, in.isBigEndian()));
            }
        }
        return objects;
    }

    public static Map<TypeIdentifier, TypeObject> byIdentifier(List<TypeObject> objects) {
        Map<TypeIdentifier, TypeObject> byIdentifier = new HashMap<>();
        objects.forEach(object -> byIdentifier.put(object.identifier, object));
        return byIdentifier;
    }

    static void writeAll(List<TypeObject> objects, XcdrOutput out) {
        out.sequence(objects, object -> {
            assert !object.isBigEndian;
            object.identifier.write(out);
            out.align().octets(object.bytes);
        });
    }

    public TypeIdentifier identifier() {
        return identifier;
    }

    public int size() {
        return bytes.length;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** The same bytes, under the identifier that they really have. */
    public TypeObject rehashed() {
        return isBigEndian || identifier.componentLength() > 0
                ? this
                : new TypeObject(
                        new TypeIdentifier(identifier.isComplete(), Hashes.ofObject(bytes), 0, 0), bytes, false);
    }

    XcdrInput open() {
        return new XcdrInput(bytes, isBigEndian);
    }
}
