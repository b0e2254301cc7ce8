package dev.gyre.internal.typegen.xtypes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Md5;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.model.MemberDetail;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Spelling;
import dev.gyre.internal.typegen.model.TypeDetail;
import dev.gyre.internal.typegen.model.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes one minimal or complete TypeObject, Annex B. Each {@code delimited} is one of its appendable structs. */
final class ObjectWriter {
    private static final int TK_NONE = 0x00;
    private static final int TK_ALIAS = 0x30;
    private static final int TK_ENUM = 0x40;
    private static final int TK_BITMASK = 0x41;
    private static final int TK_STRUCTURE = 0x51;
    private static final int TK_UNION = 0x52;
    private static final int TK_BITSET = 0x53;

    private static final int IS_FINAL = 1;
    private static final int IS_APPENDABLE = 1 << 1;
    private static final int IS_MUTABLE = 1 << 2;
    private static final int IS_NESTED = 1 << 3;
    private static final int IS_AUTOID_HASH = 1 << 4;

    /** Gyre's own, since the specification gives the annotation no place in a TypeObject. */
    private static final int IGNORES_LITERAL_NAMES = 1 << 15;

    private static final int IS_EXTERNAL = 1 << 2;
    private static final int IS_OPTIONAL = 1 << 3;
    private static final int IS_MUST_UNDERSTAND = 1 << 4;
    private static final int IS_KEY = 1 << 5;
    private static final int IS_DEFAULT = 1 << 6;

    private static final int NAME_HASH_LENGTH = 4;
    private static final int MAX_NAME_LENGTH = 256;

    private final Xcdr out = new Xcdr();
    private final Dialect dialect;
    private final boolean isComplete;
    private final Doubts doubts;
    private final IdentifierWriter identifiers;

    /** {@code known} identifies the other types that have TypeObjects. */
    ObjectWriter(Dialect dialect, boolean isComplete, Function<Use, Identifier> known, Doubts doubts) {
        this.dialect = dialect;
        this.isComplete = isComplete;
        this.doubts = doubts;
        this.identifiers = new IdentifierWriter(out, dialect, isComplete, known, doubts);
    }

    byte[] write(Use use) {
        out.delimited(() -> {
            out.octet(Identifier.equivalenceKind(isComplete));
            if (use.spelling() instanceof Spelling.Typedef) {
                alias(use);
            } else if (use.type() instanceof Enumeration enumeration) {
                enumerated(enumeration, use.name());
            } else if (use.type() instanceof Bitset bitset) {
                bitset(bitset, use.name());
            } else if (((Aggregate) use.type()).isUnion()) {
                union((Aggregate) use.type());
            } else {
                struct((Aggregate) use.type());
            }
        });
        return out.toBytes();
    }

    private void alias(Use use) {
        out.octet(TK_ALIAS).int16(0).delimited(() -> typeName(use.name()));
        unnamedMember(0, use.target());
    }

    private void struct(Aggregate struct) {
        TypeDetail detail = struct.detail();
        out.octet(TK_STRUCTURE).int16(flags(struct)).delimited(() -> {
            detail.base()
                    .ifPresentOrElse(
                            base -> identifiers.write(Use.of(base, detail.baseSpelling())), () -> out.octet(TK_NONE));
            typeName(struct.wireName());
        });
        List<Member> all = struct.members();
        List<Member> inherited = detail.base().map(Aggregate::members).orElse(List.of());
        if (IntStream.range(0, inherited.size())
                .anyMatch(i -> inherited.get(i).is(Trait.KEY) != all.get(i).is(Trait.KEY))) {
            throw new Indescribable("a pragma gives " + struct + " other keys than its base has");
        }
        out.sequence(
                all.subList(inherited.size(), all.size()),
                member -> out.delimited(() -> {
                    memberType(member.id(), member);
                    memberDetail(member);
                }));
    }

    private void union(Aggregate union) {
        out.octet(TK_UNION).int16(flags(union)).delimited(() -> typeName(union.wireName()));
        Member discriminator = union.members().get(0);
        doubts.isBeyondOldCyclone |= !discriminator.traits().isEmpty();
        unnamedMember(flags(discriminator) | IS_MUST_UNDERSTAND, useOf(discriminator));
        List<Member> branches = union.members().subList(1, union.members().size());
        // Up to its first id that is given or hashed, Cyclone DDS's releases count from 0 where the standard has 1.
        List<Member> counted = branches.stream()
                .takeWhile(
                        branch -> !branch.detail().hasOwnId() && !union.detail().hashesIds())
                .toList();
        doubts.dependsOnCycloneRelease |= !counted.isEmpty();
        doubts.isBeyondOldCyclone |= union.extensibility() == Extensibility.MUTABLE;
        out.sequence(
                IntStream.range(0, branches.size()).boxed().toList(),
                index -> out.delimited(() -> {
                    Member branch = branches.get(index);
                    memberType(dialect == Dialect.CYCLONE_0_10 && index < counted.size() ? index : branch.id(), branch);
                    labels(branch, discriminator);
                    memberDetail(branch);
                }));
    }

    private void labels(Member branch, Member discriminator) {
        int count = branch.labels().size() - (branch.is(Trait.DEFAULT_BRANCH) ? 1 : 0);
        out.int32(count);
        for (Object label : branch.labels().subList(0, count)) {
            long value = Values.number(label);
            if (value != (int) value && discriminator.type().extent().minBytes() > Integer.BYTES) {
                throw new Indescribable("the label of " + branch.name() + " has more than 32 bits");
            }
            out.int32((int) value);
        }
    }

    private void enumerated(Enumeration type, String name) {
        doubts.hasUnannotatedEnum |= type.extensibility() == Extensibility.UNSPECIFIED;
        if (type.ignoresLiteralNames()) {
            doubts.meetWhatNoCycloneHas();
        }
        Runnable contents = () -> {
            out.int16(flag(type.extensibility()) | (type.ignoresLiteralNames() ? IGNORES_LITERAL_NAMES : 0))
                    .delimited(() -> {
                        out.int16(type.bitBound());
                        typeName(name);
                    });
            Comparator<Enumeration.Literal> order = type.isBitmask()
                    ? Comparator.comparingInt(flag -> Long.numberOfTrailingZeros(flag.value()))
                    : Comparator.comparingLong(Enumeration.Literal::value);
            out.sequence(
                    type.literals().stream().sorted(order).toList(),
                    literal -> out.delimited(() -> literal(type, literal)));
        };
        if (type.isBitmask()) {
            out.octet(TK_BITMASK).delimited(contents);
        } else {
            out.octet(TK_ENUM);
            contents.run();
        }
    }

    private void literal(Enumeration type, Enumeration.Literal literal) {
        if (type.isBitmask()) {
            out.int16(Long.numberOfTrailingZeros(literal.value())).int16(0);
        } else {
            boolean isMarked = dialect == Dialect.STANDARD && literal.equals(type.byDefault());
            out.delimited(() -> out.int32((int) literal.value()).int16(isMarked ? IS_DEFAULT : 0));
        }
        memberDetail(literal.name(), MemberDetail.NONE);
    }

    /** A TypeObject has no size for a bitset, so unused bits at the end that make it larger are a field with no name. */
    private void bitset(Bitset bitset, String name) {
        doubts.meetWhatNoCycloneHas();
        List<Bitset.Field> fields = new ArrayList<>(bitset.fields());
        int used = fields.stream()
                .mapToInt(field -> field.position() + field.width())
                .max()
                .orElse(0);
        if (fields.isEmpty() || Primitive.holding(used) != bitset.holder()) {
            fields.add(new Bitset.Field("", used, bitset.bits() - used, bitset.holder()));
        }
        out.octet(TK_BITSET)
                .delimited(() -> out.int16(0)
                        .delimited(() -> typeName(name))
                        .sequence(
                                fields,
                                field -> out.delimited(() -> {
                                    out.int16(field.position())
                                            .int16(0)
                                            .octet(field.width())
                                            .octet(identifiers.kindOf(field.type()));
                                    memberDetail(field.name(), MemberDetail.NONE);
                                })));
    }

    /** An alias's body or a discriminator. */
    private void unnamedMember(int flags, Use type) {
        out.delimited(() -> {
            out.int16(flags);
            identifiers.write(type);
            if (isComplete) {
                out.absent().absent();
            }
        });
    }

    private void memberType(int id, Member member) {
        out.int32(id).int16(flags(member));
        identifiers.write(useOf(member), member.tryConstruct());
    }

    private void memberDetail(Member member) {
        memberDetail(member.name(), member.detail());
    }

    private void memberDetail(String name, MemberDetail detail) {
        if (!isComplete) {
            out.octets(Md5.of(name.getBytes(UTF_8), NAME_HASH_LENGTH));
            return;
        }
        boolean isAnnotated = detail.unit().isPresent()
                || detail.min().isPresent()
                || detail.max().isPresent()
                || detail.hashId().isPresent();
        out.string(name)
                .optional(
                        Optional.of(detail).filter(unused -> isAnnotated),
                        unused -> out.delimited(() -> out.optional(detail.unit(), out::string)
                                .optional(detail.min(), this::limit)
                                .optional(detail.max(), this::limit)
                                .optional(detail.hashId(), out::string)))
                .absent();
    }

    /** An AnnotationParameterValue, whose type is that of the literal and not that of the member. */
    private void limit(Number value) {
        Primitive type = Primitive.FLOAT64;
        if (value instanceof BigInteger integer) {
            int bits = integer.bitLength();
            type = bits < Integer.SIZE
                    ? Primitive.INT32
                    : bits == Integer.SIZE && integer.signum() > 0
                            ? Primitive.UINT32
                            : bits < Long.SIZE ? Primitive.INT64 : Primitive.UINT64;
        }
        out.octet(identifiers.kindOf(type))
                .number(type.isReal() ? Double.doubleToLongBits(value.doubleValue()) : value.longValue(), type.size());
    }

    private void typeName(String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw new Indescribable("the name " + name + " has more than " + MAX_NAME_LENGTH + " characters");
        }
        if (isComplete) {
            out.absent().absent().string(name);
        }
    }

    private int flags(Aggregate type) {
        if (type.extensibility() == Extensibility.FINAL) {
            doubts.annotatedFinal.add(type.wireName());
        }
        doubts.hasUnannotatedAggregate |= type.extensibility() == Extensibility.UNSPECIFIED;
        return flag(type.extensibility())
                | (type.detail().isNested() ? IS_NESTED : 0)
                | (type.detail().hashesIds() ? IS_AUTOID_HASH : 0);
    }

    private static int flag(Extensibility extensibility) {
        return switch (extensibility) {
            case FINAL, UNSPECIFIED -> IS_FINAL;
            case APPENDABLE -> IS_APPENDABLE;
            case MUTABLE -> IS_MUTABLE;
        };
    }

    private int flags(Member member) {
        boolean mustUnderstand =
                member.is(Trait.MUST_UNDERSTAND) || (member.is(Trait.KEY) && dialect == Dialect.CYCLONE_0_10);
        return identifiers.flagsOf(member.tryConstruct())
                | (member.detail().isExternal() ? IS_EXTERNAL : 0)
                | (member.is(Trait.OPTIONAL) ? IS_OPTIONAL : 0)
                | (mustUnderstand ? IS_MUST_UNDERSTAND : 0)
                | (member.is(Trait.KEY) ? IS_KEY : 0)
                | (member.is(Trait.DEFAULT_BRANCH) ? IS_DEFAULT : 0);
    }

    private static Use useOf(Member member) {
        return Use.of(member.type(), member.detail().spelling());
    }
}
