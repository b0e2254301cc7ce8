package dev.gyre.internal.typegen.idl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.BranchContext;
import dev.gyre.internal.typegen.idl.IdlParser.DeclaratorContext;
import dev.gyre.internal.typegen.idl.IdlParser.ExpressionContext;
import dev.gyre.internal.typegen.idl.IdlParser.LabelContext;
import dev.gyre.internal.typegen.idl.IdlParser.MemberContext;
import dev.gyre.internal.typegen.idl.IdlParser.StructContext;
import dev.gyre.internal.typegen.idl.IdlParser.UnionContext;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Md5;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.model.MemberDetail;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.Values;
import dev.gyre.internal.typegen.ros.RosTuple;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** Reads one struct or union. */
final class Aggregates {
    private static final int MAX_ID = 0x0fff_ffff;

    private final Token identifier;
    private final Scope scope;
    private final Annotations annotations;
    private final TypeDefaults defaults;
    private final List<Member> members = new ArrayList<>();

    Aggregates(Token identifier, List<AnnotationContext> annotations, Scope scope, TypeDefaults outer) {
        this.identifier = identifier;
        this.scope = scope;
        this.annotations = new Annotations(
                annotations,
                scope,
                "a struct or union",
                "final",
                "appendable",
                "mutable",
                "extensibility",
                "autoid",
                "data_representation",
                "language_binding");
        this.defaults = this.annotations.within(outer);
        scope.announce(identifier);
    }

    Aggregate struct(StructContext struct, KeyPragmas pragmas) {
        Extensibility extensibility = annotations.extensibility().orElse(defaults.extensibility());
        if (struct.base != null) {
            if (!(scope.resolve(struct.base) instanceof Aggregate base) || base.isUnion()) {
                throw Syntax.at(struct.base)
                        .error("'" + struct.base.getText() + "' is not a struct that has been defined");
            }
            extensibility = annotations.extensibility().orElse(base.extensibility());
            boolean agrees = extensibility == base.extensibility()
                    || (extensibility == Extensibility.FINAL && base.extensibility() == Extensibility.UNSPECIFIED);
            if (!agrees) {
                throw Syntax.at(struct.base)
                        .error("a struct must have the extensibility of its base"
                                + (base.extensibility() == Extensibility.UNSPECIFIED
                                        ? ": annotate the base, or set the default extensibility"
                                        : ""));
            }
            members.addAll(base.members());
        }
        boolean hasKeyAnnotations = false;
        for (MemberContext member : struct.member()) {
            Annotations own = new Annotations(
                    member.annotation(),
                    scope,
                    "a member",
                    "key",
                    "id",
                    "hashid",
                    "optional",
                    "must_understand",
                    "default",
                    "try_construct",
                    "value");
            own.ignore("value", "a member");
            hasKeyAnnotations |= own.has("key");
            Set<Trait> traits = EnumSet.noneOf(Trait.class);
            Stream.of(Trait.KEY, Trait.OPTIONAL, Trait.MUST_UNDERSTAND)
                    .filter(trait -> own.isSet(trait.name().toLowerCase(Locale.ROOT)))
                    .forEach(traits::add);
            if (traits.contains(Trait.OPTIONAL) && (traits.contains(Trait.KEY) || own.has("default"))) {
                throw Syntax.at(member).error("an @optional member can be neither a @key nor have a @default");
            }
            Type type = TypeReferences.resolve(member.type(), placeOf(member.declarator(0)), scope);
            member.declarator().forEach(declarator -> add(declarator, type, own, traits, List.of()));
        }
        Name name = scope.name(identifier);
        List<Member> keyed = pragmas.apply(name, struct, members, hasKeyAnnotations);
        keyed.stream().filter(member -> member.is(Trait.KEY)).forEach(key -> checkKey(key.type(), key));
        return Aggregate.idl(name, Location.of(identifier), extensibility, false, keyed, defaults.onlyRepresentation())
                .with(Details.ofType(struct, struct.base, defaults.hashesIds(), scope));
    }

    /** Equal maps may have their entries in any order, and a recursive key would have no longest form. */
    private static void checkKey(Type type, Member key) {
        if (type instanceof Reference || (type instanceof Type.Collection map && map.isMap())) {
            throw key.location()
                    .error("a key cannot hold "
                            + (type instanceof Reference ? type + ", whose definition has not ended" : "a map"));
        }
        if (type instanceof Type.Collection collection) {
            checkKey(collection.element(), key);
        } else if (type instanceof Aggregate part) {
            boolean isWhole = part.members().stream().noneMatch(member -> member.is(Trait.KEY));
            part.members().stream()
                    .filter(member -> isWhole || member.is(Trait.KEY))
                    .forEach(member -> checkKey(member.type(), key));
        }
    }

    Aggregate union(UnionContext union) {
        Annotations onDiscriminator =
                new Annotations(union.annotation(), scope, "a discriminator", "key", "try_construct");
        Type discriminator = TypeReferences.resolve(union.type(), Syntax.name(identifier), scope);
        if (!(discriminator instanceof Enumeration || (discriminator instanceof Primitive p && !p.isReal()))) {
            throw Syntax.at(union.type()).error("a union cannot switch on " + discriminator);
        }
        boolean taken = union.branch().stream()
                .anyMatch(b -> b.declarator().identifier().getText().equals("discriminator"));
        members.add(Member.plain(0, taken ? "_d" : "discriminator", Syntax.at(union.type()), discriminator, List.of())
                .with(Trait.KEY, onDiscriminator.isSet("key"))
                .with(onDiscriminator.tryConstruct())
                .with(MemberDetail.of(Details.spelling(union.type(), scope))));
        Set<Object> used = usedLabels(union, discriminator);
        for (BranchContext branch : union.branch()) {
            List<Object> labels = new ArrayList<>();
            Set<Trait> traits = EnumSet.noneOf(Trait.class);
            for (LabelContext label : branch.label()) {
                if (label.expression() != null) {
                    labels.add(Evaluator.evaluate(label.expression(), discriminator, scope));
                } else {
                    traits.add(Trait.DEFAULT_BRANCH);
                }
            }
            if (!traits.isEmpty()) {
                labels.add(candidates(discriminator)
                        .filter(value -> !used.contains(value))
                        .findFirst()
                        .orElseThrow(() -> Syntax.at(branch).error("the cases leave no value for 'default'")));
            }
            Annotations own =
                    new Annotations(branch.annotation(), scope, "a branch", "id", "hashid", "default", "try_construct");
            add(
                    branch.declarator(),
                    TypeReferences.resolve(branch.type(), placeOf(branch.declarator()), scope),
                    own,
                    traits,
                    labels);
        }
        Extensibility extensibility = annotations.extensibility().orElse(defaults.extensibility());
        return Aggregate.idl(
                        scope.name(identifier),
                        Location.of(identifier),
                        extensibility,
                        true,
                        members,
                        defaults.onlyRepresentation())
                .with(Details.ofType(union, null, defaults.hashesIds(), scope));
    }

    private String placeOf(DeclaratorContext member) {
        return Syntax.name(identifier) + "." + Syntax.name(member.getStart());
    }

    private Set<Object> usedLabels(UnionContext union, Type discriminator) {
        Set<Object> used = new HashSet<>();
        for (BranchContext branch : union.branch()) {
            for (LabelContext label : branch.label()) {
                Object value = label.expression() == null
                        ? "default"
                        : Evaluator.evaluate(label.expression(), discriminator, scope);
                if (!used.add(value)) {
                    throw Syntax.at(label).error("the label " + Values.describe(value) + " is used twice");
                }
                Limits.checkCount(used.size(), "labels", Syntax.at(label));
            }
        }
        return used;
    }

    /** A discriminator's values, from its default on. There are more of them than a union may have labels. */
    private static Stream<Object> candidates(Type discriminator) {
        if (discriminator instanceof Enumeration enumeration) {
            return enumeration.isBitmask()
                    ? candidates(enumeration.holder())
                    : enumeration.defaultFirst().stream().map(l -> l);
        }
        if (discriminator == Primitive.BOOLEAN) {
            return Stream.of(false, true);
        }
        int count = ((Primitive) discriminator).size() == 1 ? 256 : Limits.MEMBERS + 1;
        return IntStream.range(0, count)
                .mapToObj(i -> ((Primitive) discriminator).isCharacter()
                        ? (Object) (char) i
                        : BigInteger.valueOf(discriminator == Primitive.INT8 ? (byte) i : i));
    }

    private void add(DeclaratorContext declarator, Type base, Annotations own, Set<Trait> traits, List<Object> labels) {
        Location at = Syntax.at(declarator);
        String name = Syntax.name(declarator.getStart());
        Type type = TypeReferences.declared(base, declarator, scope);
        List<Object> values = own.value("default")
                .map(value -> defaultValues(value, type, at))
                .orElse(List.of());
        Member member = new Member(id(name, own, at), name, at, type, Set.copyOf(traits), values, List.copyOf(labels))
                .with(Details.ofMember(declarator, type, scope));
        members.add(member.with(own.tryConstruct()));
        Limits.checkCount(members.size(), "members", at);
    }

    private List<Object> defaultValues(ExpressionContext value, Type type, Location at) {
        if (!(type instanceof Type.Collection || type instanceof Aggregate || type instanceof Reference)) {
            return List.of(Evaluator.evaluate(value, type, scope));
        }
        if (!(type instanceof Type.Collection collection && RosTuple.suits(collection))) {
            throw at.error("@default is not supported on a member of type " + type);
        }
        return RosTuple.read(text(value), collection, Syntax.at(value));
    }

    private String text(ExpressionContext value) {
        return (String) Evaluator.evaluate(value, new Type.Text(false, Type.UNBOUNDED), scope);
    }

    private int id(String name, Annotations own, Location at) {
        if (own.has("id")) {
            return own.integer("id", 0, MAX_ID).orElseThrow();
        }
        if (own.has("hashid") || defaults.hashesIds()) {
            return hash(own.argument("hashid")
                    .map(this::text)
                    .filter(text -> !text.isEmpty())
                    .orElse(name));
        }
        int id = members.isEmpty() ? 0 : members.get(members.size() - 1).id() + 1;
        if (id > MAX_ID) {
            throw at.error("the member's id would be more than " + MAX_ID);
        }
        return id;
    }

    private static int hash(String name) {
        return ByteBuffer.wrap(Md5.of(name.getBytes(UTF_8), Integer.BYTES))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getInt()
                & MAX_ID;
    }
}
