package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A struct or union with all its Java names chosen: what its plain class, its view and its builder share. */
final class Outline {
    static final List<String> METHODS = List.of(
            "clone",
            "equals",
            "finalize",
            "getClass",
            "hashCode",
            "notify",
            "notifyAll",
            "toString",
            "wait",
            "yield",
            "copyTo",
            "copyFrom");

    final Aggregate type;
    final Names names;
    final ClassName plain;
    final ClassName view;
    final ClassName builder;
    final List<ClassName> used;
    final List<Slot> slots = new ArrayList<>();

    // The generated code's own variables and helper.
    final String in;
    final String out;
    final String sample;
    final String reusable;
    final String value;
    final String members;

    Outline(Aggregate type, Names names) {
        this.type = type;
        this.names = names;
        this.plain = names.of(type.name());
        this.view = plain.nestedClass("View");
        this.builder = plain.nestedClass("Builder");
        this.used = usedBy(type, names);
        Identifiers locals = Names.variables(used);
        this.in = locals.claim("in");
        this.out = locals.claim("out");
        this.sample = locals.claim("sample");
        this.reusable = locals.claim("reusable");
        this.value = locals.claim("value");
        Identifiers accessors = Names.variables(used).reserve(METHODS);
        List<String> chosen = accessorsOf(type, accessors);
        for (Member member : type.members()) {
            String name = chosen.get(slots.size());
            boolean conditional =
                    member.is(Member.Trait.OPTIONAL) || !member.labels().isEmpty();
            String has = conditional ? accessors.claim("has" + Identifiers.capitalize(name)) : "";
            slots.add(new Slot(
                    slots.size(), member, name, has, Mappings.of(member.type(), names, Names.variables(used))));
        }
        this.members = accessors.claim("members");
    }

    private static List<ClassName> usedBy(Aggregate type, Names names) {
        return names.usedBy(Stream.of(
                        Stream.of(type),
                        type.members().stream().map(Member::type),
                        type.constants().stream().map(Constant::type))
                .flatMap(types -> types));
    }

    /** The Java names of a type's members, without the cost of their mappings. */
    static List<String> accessorsOf(Aggregate type, Names names) {
        return accessorsOf(type, Names.variables(usedBy(type, names)).reserve(METHODS));
    }

    private static List<String> accessorsOf(Aggregate type, Identifiers taken) {
        return type.members().stream()
                .map(m -> taken.claim(Identifiers.lowerCamel(m.name())))
                .toList();
    }

    /**
     * One member.
     *
     * @param has the name of the method that says whether it is there, or empty if it always is
     */
    record Slot(int index, Member member, String name, String has, Mapping mapping) {
        boolean isConditional() {
            return !has.isEmpty();
        }

        boolean isOptional() {
            return member.is(Member.Trait.OPTIONAL);
        }

        /** Whether it is a branch with parts. Making those with each union would let a few bytes fill the heap. */
        boolean isMadeOnDemand() {
            return !member.labels().isEmpty()
                    && (member.type() instanceof Aggregate
                            || member.type() instanceof Reference
                            || member.type() instanceof Type.Collection);
        }

        /** What follows a plain object's dot to get its value. */
        String plainAccess() {
            return isMadeOnDemand() ? name + "()" : name;
        }

        CodeBlock in(String node) {
            return CodeBlock.of("$L.member($L)", node, index);
        }

        /** The member as IDL would declare it. */
        CodeBlock javadoc() {
            String trait = member.is(Member.Trait.KEY) ? ", a key" : isOptional() ? ", optional" : "";
            return CodeBlock.of("{@code $L $L}$L\n", member.type().toString(), member.name(), trait);
        }
    }
}
