package dev.gyre.internal.xtypes;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A TypeIdentifier that stands for a TypeObject, section 7.3.4. The others describe their types themselves, and are
 * read as the other kinds of {@link Type}.
 *
 * @param isComplete whether the TypeObject has names, and not only their hashes
 * @param hash the first 14 bytes of an MD5 digest, in hexadecimal
 * @param componentLength how many types refer to each other and share this hash, or 0 if the type is not recursive
 * @param componentIndex which of those it is, from 1
 */
public record TypeIdentifier(boolean isComplete, String hash, int componentLength, int componentIndex) implements Type {
    static final int EK_MINIMAL = 0xf1;
    static final int EK_COMPLETE = 0xf2;
    static final int TI_STRONGLY_CONNECTED_COMPONENT = 0xb0;
    static final int HASH_LENGTH = 14;

    /** Reads what follows the discriminator {@code kind}. */
    static TypeIdentifier read(int kind, XcdrInput in) {
        if (kind != TI_STRONGLY_CONNECTED_COMPONENT) {
            return new TypeIdentifier(isComplete(kind), HexFormat.of().formatHex(in.octets(HASH_LENGTH)), 0, 0);
        }
        XcdrInput component = in.delimited();
        boolean isComplete = isComplete(component.octet());
        String hash = HexFormat.of().formatHex(component.octets(HASH_LENGTH));
        long length = component.uint32();
        long index = component.uint32();
        TypeLimits.check(length, TypeLimits.TYPES, "types");
        if (length == 0 || index > length) {
            throw new InvalidTypeException("a strongly connected component of " + length + " has no type " + index);
        }
        return new TypeIdentifier(isComplete, hash, (int) length, (int) index);
    }

    private static boolean isComplete(int kind) {
        if (kind != EK_MINIMAL && kind != EK_COMPLETE) {
            throw new InvalidTypeException("0x%02x is not a kind of TypeIdentifier".formatted(kind));
        }
        return kind == EK_COMPLETE;
    }

    /** The types that its hash covers: itself, or its whole strongly connected component. */
    public List<TypeIdentifier> component() {
        return componentLength == 0
                ? List.of(this)
                : IntStream.rangeClosed(1, componentLength)
                        .mapToObj(index -> new TypeIdentifier(isComplete, hash, componentLength, index))
                        .toList();
    }

    /** A request may name a component by any of its types, or by the index 0. */
    public TypeIdentifier firstOfComponent() {
        return new TypeIdentifier(isComplete, hash, componentLength, Math.min(componentLength, 1));
    }

    byte[] hashBytes() {
        return HexFormat.of().parseHex(hash);
    }

    void write(XcdrOutput out) {
        int kind = isComplete ? EK_COMPLETE : EK_MINIMAL;
        if (componentLength == 0) {
            out.octet(kind).octets(hashBytes());
        } else {
            out.octet(TI_STRONGLY_CONNECTED_COMPONENT)
                    .delimited(() -> out.octet(kind)
                            .octets(hashBytes())
                            .int32(componentLength)
                            .int32(componentIndex));
        }
    }

    @Override
    public String toString() {
        return (isComplete ? "complete " : "minimal ")
                + hash
                + (componentLength == 0 ? "" : " (" + componentIndex + " of " + componentLength + ")");
    }
}
