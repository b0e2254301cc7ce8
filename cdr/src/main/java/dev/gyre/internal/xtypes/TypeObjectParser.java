package dev.gyre.internal.xtypes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one minimal or complete TypeObject, Annex B. It passes over custom annotations and {@code @verbatim}. */
final class TypeObjectParser {
    private static final int TK_ALIAS = 0x30;
    private static final int TK_ENUM = 0x40;
    private static final int TK_BITMASK = 0x41;
    private static final int TK_STRUCTURE = 0x51;
    private static final int TK_UNION = 0x52;
    private static final int TK_BITSET = 0x53;
    private static final int TK_SEQUENCE = 0x60;
    private static final int TK_ARRAY = 0x61;
    private static final int TK_MAP = 0x62;

    private final boolean isComplete;

    private TypeObjectParser(boolean isComplete) {
        this.isComplete = isComplete;
    }

    static Type read(XcdrInput input, boolean isComplete) {
        XcdrInput in = input.delimited();
        if (in.octet() != (isComplete ? TypeIdentifier.EK_COMPLETE : TypeIdentifier.EK_MINIMAL)) {
            throw new InvalidTypeException("a TypeObject is not of its identifier's kind");
        }
        return new TypeObjectParser(isComplete).type(in);
    }

    private Type type(XcdrInput in) {
        int kind = in.octet();
        return switch (kind) {
            case TK_ALIAS -> alias(in);
            case TK_ENUM -> enumerated(in, false);
            case TK_BITMASK -> enumerated(in.delimited(), true);
            case TK_STRUCTURE -> struct(in);
            case TK_UNION -> union(in);
            case TK_BITSET -> bitset(in.delimited());
            case TK_SEQUENCE -> {
                long bound = IdentifierParser.bound(collectionHeader(in), true);
                yield new Type.Sequence(unnamedMember(in), bound);
            }
            case TK_ARRAY -> array(isComplete ? in.delimited() : in);
            case TK_MAP -> {
                long bound = IdentifierParser.bound(collectionHeader(in), true);
                yield new Type.Dictionary(unnamedMember(in), unnamedMember(in), bound);
            }
            default -> throw new InvalidTypeException("0x%02x is not a kind of type that a sample has".formatted(kind));
        };
    }

    private Type alias(XcdrInput in) {
        int flags = in.uint16();
        String name = typeName(in.delimited());
        return new Type.Alias(name, flags, unnamedMember(in).type());
    }

    private Type struct(XcdrInput in) {
        int flags = in.uint16();
        XcdrInput header = in.delimited();
        Type base = IdentifierParser.readIfAny(header);
        return new Type.Struct(typeName(header), flags, base, list(in, "members", member -> member(member, false)));
    }

    private Type union(XcdrInput in) {
        int flags = in.uint16();
        String name = typeName(in.delimited());
        return new Type.Union(name, flags, unnamedMember(in), list(in, "members", member -> member(member, true)));
    }

    private Type enumerated(XcdrInput in, boolean isBitmask) {
        int flags = in.uint16();
        XcdrInput header = in.delimited();
        int bitBound = header.uint16();
        return new Type.Enumerated(
                typeName(header), flags, isBitmask, bitBound, list(in, "literals", each -> literal(each, isBitmask)));
    }

    private Type.Literal literal(XcdrInput in, boolean isFlag) {
        XcdrInput common = isFlag ? in : in.delimited();
        int value = isFlag ? common.uint16() : common.int32();
        boolean isDefault = (common.uint16() & Member.IS_DEFAULT) != 0;
        return new Type.Literal(memberName(in), value, isDefault);
    }

    private Type bitset(XcdrInput in) {
        int flags = in.uint16();
        return new Type.Bitset(typeName(in.delimited()), flags, list(in, "bitfields", this::bitfield));
    }

    private Type.Bitfield bitfield(XcdrInput in) {
        int position = in.uint16();
        in.uint16(); // No flag applies.
        int bits = in.octet();
        Primitive holder = Primitive.of(in.octet());
        return new Type.Bitfield(memberName(in), position, bits, holder);
    }

    private static Type array(XcdrInput in) {
        List<Long> dimensions = IdentifierParser.dimensions(collectionHeader(in), true);
        return new Type.Array(unnamedMember(in), dimensions);
    }

    private static XcdrInput collectionHeader(XcdrInput in) {
        in.uint16(); // No flag applies.
        return in.delimited();
    }

    /** An alias's body, a discriminator and a collection's element all begin alike. */
    private static Member unnamedMember(XcdrInput outer) {
        XcdrInput in = outer.delimited();
        return Member.unnamed(in.uint16(), IdentifierParser.read(in));
    }

    private Member member(XcdrInput in, boolean hasLabels) {
        int id = in.int32();
        int flags = in.uint16();
        Type type = IdentifierParser.read(in);
        List<Integer> labels = new ArrayList<>();
        for (int left = hasLabels ? in.count(TypeLimits.MEMBERS, "labels") : 0; left > 0; left--) {
            labels.add(in.int32());
        }
        String name = memberName(in);
        Member.Annotations annotations =
                isComplete && in.isPresent() ? annotations(in.delimited()) : Member.Annotations.NONE;
        return new Member(id, name, flags, type, List.copyOf(labels), annotations);
    }

    private static Member.Annotations annotations(XcdrInput in) {
        return new Member.Annotations(
                in.isPresent() ? textIfPrintable(in) : null,
                in.isPresent() ? numberIfAny(in) : null,
                in.isPresent() ? numberIfAny(in) : null,
                in.isPresent() ? textIfPrintable(in) : null);
    }

    /** An AnnotationParameterValue. Only a number can be a limit, so any other ends the reading of its struct. */
    private static @Nullable String numberIfAny(XcdrInput in) {
        int kind = in.octet();
        Primitive type = kind >= 0x02 && kind <= 0x0d ? Primitive.of(kind) : Primitive.FLOAT128;
        return switch (type) {
            case BYTE, UINT8 -> String.valueOf(in.octet());
            case INT8 -> String.valueOf((byte) in.octet());
            case INT16 -> String.valueOf((short) in.uint16());
            case UINT16 -> String.valueOf(in.uint16());
            case INT32 -> String.valueOf(in.int32());
            case UINT32 -> String.valueOf(in.uint32());
            case INT64 -> String.valueOf(in.int64());
            case UINT64 -> Long.toUnsignedString(in.int64());
            case FLOAT32 -> finite(Float.intBitsToFloat(in.int32()));
            case FLOAT64 -> finite(Double.longBitsToDouble(in.int64()));
            default -> {
                while (in.hasMore()) {
                    in.octet();
                }
                yield null;
            }
        };
    }

    private static @Nullable String finite(double value) {
        return Double.isFinite(value) ? String.valueOf(value) : null;
    }

    private String typeName(XcdrInput detail) {
        if (!isComplete) {
            return "";
        }
        for (int annotations = 0; annotations < 2; annotations++) {
            if (detail.isPresent()) {
                detail.delimited();
            }
        }
        return name(detail);
    }

    private String memberName(XcdrInput detail) {
        return isComplete ? name(detail) : Hashes.readName(detail);
    }

    /** Names reach logs and terminals, so none may hold what could steer one. */
    private static String name(XcdrInput in) {
        byte[] utf8 = in.string();
        TypeLimits.check(utf8.length, TypeLimits.NAME_LENGTH, "bytes in a name");
        String name = new String(utf8, UTF_8);
        if (!isPrintable(name)) {
            throw new InvalidTypeException("a name has a control character");
        }
        return name;
    }

    private static @Nullable String textIfPrintable(XcdrInput in) {
        String text = new String(in.string(), UTF_8);
        return text.length() <= TypeLimits.NAME_LENGTH && isPrintable(text) ? text : null;
    }

    private static boolean isPrintable(String text) {
        return text.codePoints().allMatch(c -> switch (Character.getType(c)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        });
    }

    /** A sequence of appendable structs. */
    private static <E> List<E> list(XcdrInput outer, String what, Function<XcdrInput, E> element) {
        XcdrInput in = outer.delimited();
        List<E> elements = new ArrayList<>();
        for (int left = in.count(TypeLimits.MEMBERS, what); left > 0; left--) {
            elements.add(element.apply(in.delimited()));
        }
        return List.copyOf(elements);
    }
}
