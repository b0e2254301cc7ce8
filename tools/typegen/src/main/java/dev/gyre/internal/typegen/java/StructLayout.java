package dev.gyre.internal.typegen.java;

import dev.gyre.internal.typegen.java.StructLayout.Block;
import dev.gyre.internal.typegen.java.StructLayout.Run;
import dev.gyre.internal.typegen.java.StructLayout.Step;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Decides which structs are compiled, and which of their members lie at constant offsets from each other. */
final class StructLayout {
    /** Keeps each generated method under the 8,000 bytes beyond which HotSpot does not compile one. */
    private static final int MAX_WEIGHT = 400;

    private static final int WEIGHT_OF_A_CALL = 4;

    /** It also leaves a struct fewer than 64 arrays, each of which needs a bit of a {@code long} in its builder. */
    private static final int WEIGHT_OF_A_COLLECTION = 6;

    /** A member of a run gets its defaults before its own builder is handed out. A larger one's are written last. */
    static final int MAX_IN_BUILDERS_RUN = 512;

    private StructLayout() {}

    /** Bytes whose layout is always the same, once they start at a multiple of {@code alignment}. */
    record Block(int alignment, int length) {}

    /** Consecutive members, the first of which has the position {@code first} in its struct. */
    sealed interface Step permits Run, Single {
        int first();
    }

    /** Members whose offsets from the first are the same in XCDR1 and XCDR2, wherever that lies. */
    record Run(int first, Block block, List<Integer> offsets, List<Integer> ends) implements Step {
        int size() {
            return offsets.size();
        }
    }

    /** A member that finds its own place and length. */
    record Single(int first) implements Step {}

    /** Whether a type is a struct that gets a codec. The interpreter serves all others. */
    static boolean isCompiled(Type type) {
        return type instanceof Aggregate struct
                && !struct.isUnion()
                && !struct.extent().hasReference()
                && struct.extensibility() != Aggregate.Extensibility.MUTABLE
                && !struct.members().isEmpty()
                && struct.members().stream().noneMatch(m -> holdsFloat128(m.type()))
                && struct.members().stream()
                                .mapToInt(m -> weight(m.type()) + m.defaults().size())
                                .sum()
                        <= MAX_WEIGHT;
    }

    /** No Java primitive holds one. */
    private static boolean holdsFloat128(Type type) {
        return type instanceof Type.Collection collection
                ? holdsFloat128(collection.element())
                : type == Primitive.FLOAT128;
    }

    private static int weight(Type type) {
        if (type instanceof Type.Collection collection) {
            return WEIGHT_OF_A_COLLECTION + weight(collection.element());
        }
        return type instanceof Primitive ? 1 : WEIGHT_OF_A_CALL;
    }

    /** Whether no part of a value, however deep, needs the interpreter. */
    static boolean isWhollyCompiled(Type type) {
        if (type instanceof Aggregate struct) {
            return isCompiled(struct)
                    && struct.members().stream()
                            .allMatch(m -> !m.is(Member.Trait.OPTIONAL) && isWhollyCompiled(m.type()));
        }
        if (type instanceof Type.Collection collection) {
            return !collection.isMap() && isWhollyCompiled(collection.element());
        }
        return !(type instanceof Type.Text text && text.wide());
    }

    static boolean isAppendable(Aggregate struct) {
        return struct.extensibility() == Aggregate.Extensibility.APPENDABLE;
    }

    static boolean isEnum(Type type) {
        return type instanceof Enumeration enumeration && !enumeration.isBitmask();
    }

    /** The primitive that holds a primitive, an enum, a bitmask or a bitset. */
    static Optional<Primitive> holder(Type type) {
        if (type instanceof Enumeration enumeration) {
            return Optional.of(enumeration.holder());
        }
        if (type instanceof Bitset bitset) {
            return Optional.of(bitset.holder());
        }
        return type instanceof Primitive primitive ? Optional.of(primitive) : Optional.empty();
    }

    /** The steps in which a struct is scanned, measured, and written from a plain object. */
    static List<Step> steps(Aggregate struct) {
        return steps(struct, StructLayout::block);
    }

    /** The steps in which a struct is built. */
    static List<Step> builderSteps(Aggregate struct) {
        return steps(struct, type -> block(type).filter(block -> block.length() <= MAX_IN_BUILDERS_RUN));
    }

    /** The layout of a type, if all its values have the same. */
    static Optional<Block> block(Type type) {
        if (type instanceof Type.Collection array && array.isArray() && array.element() instanceof Primitive element) {
            return Optional.of(new Block(element.size(), array.bound() * element.size()));
        }
        if (!(type instanceof Aggregate struct)) {
            return scalar(type);
        }
        // A struct with an enum is in no run, so that any bytes of a nested block are a valid one.
        if (!isCompiled(struct)
                || isAppendable(struct)
                || struct.members().stream().anyMatch(m -> isEnum(m.type()))) {
            return Optional.empty();
        }
        List<Step> steps = steps(struct);
        return steps.size() == 1 && steps.get(0) instanceof Run run ? Optional.of(run.block()) : Optional.empty();
    }

    private static Optional<Block> scalar(Type type) {
        return holder(type).map(holder -> new Block(holder.size(), holder.size()));
    }

    private static List<Step> steps(Aggregate struct, Function<Type, Optional<Block>> layout) {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < struct.members().size(); i++) {
            Member member = struct.members().get(i);
            Optional<Block> block = member.is(Member.Trait.OPTIONAL) ? Optional.empty() : layout.apply(member.type());
            if (block.isEmpty()) {
                steps.add(new Single(i));
            } else if (i > 0 && steps.get(steps.size() - 1) instanceof Run run && continues(run.block(), block.get())) {
                steps.set(steps.size() - 1, extend(run, block.get()));
            } else {
                steps.add(
                        new Run(i, block.get(), List.of(0), List.of(block.get().length())));
            }
        }
        return steps;
    }

    /** XCDR2 aligns eight bytes to four. */
    private static boolean continues(Block run, Block next) {
        return next.alignment() <= run.alignment()
                && align(run.length(), next.alignment())
                        == align(run.length(), Math.min(next.alignment(), Integer.BYTES));
    }

    private static Run extend(Run run, Block next) {
        int offset = align(run.block().length(), next.alignment());
        int end = offset + next.length();
        return new Run(
                run.first(),
                new Block(run.block().alignment(), end),
                with(run.offsets(), offset),
                with(run.ends(), end));
    }

    private static List<Integer> with(List<Integer> values, int last) {
        List<Integer> all = new ArrayList<>(values);
        all.add(last);
        return all;
    }

    private static int align(int offset, int alignment) {
        return offset + (-offset & (alignment - 1));
    }
}
