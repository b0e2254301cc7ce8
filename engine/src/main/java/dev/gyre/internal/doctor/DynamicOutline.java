package dev.gyre.internal.doctor;

import dev.gyre.cdr.dynamic.DynamicType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The outline of a DDS type, in IDL's words. */
record DynamicOutline(DynamicType type) implements Outline {
    @Override
    public String name() {
        return type.name();
    }

    @Override
    public List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        type.literals().forEach((name, value) -> fields.add(new Field(name, value.toString(), Optional.empty())));
        for (DynamicType.Member member : type.members()) {
            // Cyclone DDS 0.10 calls every uint8 an octet.
            String spelled = member.type().name().replaceAll("\\boctet\\b", "uint8");
            String annotations = (member.isKey() ? "@key " : "") + (member.isOptional() ? "@optional " : "");
            fields.add(new Field(member.name(), annotations + spelled, partOf(member.type())));
        }
        return fields;
    }

    private static Optional<Outline> partOf(DynamicType type) {
        return switch (type.kind()) {
            case SEQUENCE, ARRAY, MAP -> partOf(type.elementType());
            case STRUCTURE, UNION, ENUM, BITMASK, BITSET -> Optional.of(new DynamicOutline(type));
            default -> Optional.empty();
        };
    }
}
