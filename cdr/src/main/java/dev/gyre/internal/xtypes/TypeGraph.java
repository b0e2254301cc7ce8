package dev.gyre.internal.xtypes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A struct or union with every type that it uses, valid and within the {@link TypeLimits}. It is immutable. */
public final class TypeGraph {
    private final TypeIdentifier identifier;
    private final Map<TypeIdentifier, Type> types;
    private final List<TypeObject> objects;
    private final boolean flagsEveryKey;

    TypeGraph(TypeIdentifier identifier, Map<TypeIdentifier, Type> types, List<TypeObject> objects) {
        this.identifier = identifier;
        this.types = Map.copyOf(types);
        this.objects = objects;
        this.flagsEveryKey = types.values().stream()
                .flatMap(type -> type instanceof Type.Struct struct ? struct.members().stream() : Stream.empty())
                .allMatch(member -> !member.isKey() || member.isMustUnderstand());
    }

    /** A type of this program's own that no TypeObjects describe. It is not checked, and is never sent. */
    public static TypeGraph withoutObjects(TypeIdentifier identifier, Map<TypeIdentifier, Type> types) {
        return new TypeGraph(identifier, types, List.of());
    }

    public TypeIdentifier identifier() {
        return identifier;
    }

    public Type.Aggregate root() {
        return (Type.Aggregate) resolve(identifier);
    }

    /** Little-endian, and verified. */
    public List<TypeObject> objects() {
        return objects;
    }

    /** What an identifier stands for. Any other type stands for itself. */
    public Type lookUp(Type type) {
        Type found = type instanceof TypeIdentifier hashed ? types.get(hashed) : type;
        if (found == null) {
            throw new InvalidTypeException("it lacks the type " + type);
        }
        return found;
    }

    /** As {@link #lookUp}, and through typedefs too. */
    public Type resolve(Type type) {
        Type found = lookUp(type);
        while (found instanceof Type.Alias alias) {
            found = lookUp(alias.type());
        }
        return found;
    }

    /** A struct's members, those of its bases first. */
    public List<Member> members(Type.Struct struct) {
        if (struct.base() == null) {
            return struct.members();
        }
        List<Member> members = new ArrayList<>(members((Type.Struct) resolve(struct.base())));
        members.addAll(struct.members());
        return members;
    }

    /** What a sample holds: a struct's {@link #members}, or a union's discriminator, with a name, and then its members. */
    public List<Member> fields(Type.Aggregate aggregate) {
        if (!(aggregate instanceof Type.Union union)) {
            return members((Type.Struct) aggregate);
        }
        Set<String> taken = union.members().stream().map(Member::name).collect(Collectors.toSet());
        String name = "discriminator";
        for (String other = "_d"; taken.contains(name); other = "_" + other) {
            name = other;
        }
        Member discriminator = union.discriminator();
        // A discriminator that took its default would select another member than the sample holds.
        int flags = discriminator.flags() & Member.IS_KEY;
        List<Member> fields = new ArrayList<>();
        fields.add(new Member(0, name, flags, discriminator.type(), List.of(), Member.Annotations.NONE));
        for (Member member : union.members()) {
            fields.add(member.withFlags(member.flags() & ~(Member.IS_OPTIONAL | Member.IS_KEY)));
        }
        return fields;
    }

    /** Whether a member has the annotation. Some vendors give every key the flag without it. */
    public boolean isAnnotatedMustUnderstand(Member member) {
        return member.isMustUnderstand() && !(member.isKey() && flagsEveryKey);
    }

    /** An array of arrays as one array with all their dimensions, which is how samples hold it. */
    public Type.Array flatten(Type.Array array) {
        List<Long> dimensions = new ArrayList<>(array.dimensions());
        Member element = array.element();
        while (resolve(element.type()) instanceof Type.Array inner) {
            dimensions.addAll(inner.dimensions());
            element = inner.element();
        }
        return new Type.Array(element, List.copyOf(dimensions));
    }

    /** The value of a union's label, as its discriminator holds it. Every label is an int32 on the wire. */
    public long valueOf(Type.Union union, int label) {
        return switch (resolve(union.discriminator().type())) {
            case Primitive primitive -> primitive.widen(label);
            case Type.Enumerated flags when flags.isBitmask() -> flags.holder().widen(label);
            default -> label;
        };
    }

    /** A type for a person to read, in IDL's words. */
    public String describe(Type type) {
        return switch (lookUp(type)) {
            case Type.Text text ->
                (text.isWide() ? "wstring" : "string")
                        + (text.bound() == Type.UNBOUNDED ? "" : "<" + text.bound() + ">");
            case Type.Sequence sequence ->
                "sequence<" + describe(sequence.element().type()) + end(sequence.bound());
            case Type.Dictionary map ->
                "map<" + describe(map.key().type()) + ", "
                        + describe(map.element().type()) + end(map.bound());
            case Type.Array array -> describe(array.element().type()) + brackets(array);
            case Type.Alias alias -> describe(alias.type());
            case Type.Declared declared -> (keyword(declared) + " " + declared.name()).strip();
            case Type other -> other.toString();
        };
    }

    static String keyword(Type.Declared type) {
        return switch (type) {
            case Type.Alias _ -> "typedef";
            case Type.Struct _ -> "struct";
            case Type.Union _ -> "union";
            case Type.Enumerated enumerated -> enumerated.isBitmask() ? "bitmask" : "enum";
            case Type.Bitset _ -> "bitset";
        };
    }

    static String brackets(Type.Array array) {
        var text = new StringBuilder();
        array.dimensions()
                .forEach(dimension -> text.append('[').append(dimension).append(']'));
        return text.toString();
    }

    /** The end of a template. */
    static String end(long bound) {
        return bound == Type.UNBOUNDED ? ">" : ", " + bound + ">";
    }
}
