package dev.gyre.internal.typegen.xtypes;

import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes the TypeIdentifier of any use of a type, section 7.3.4. */
final class IdentifierWriter {
    private static final int DISCARD = 1;
    private static final int USE_DEFAULT = 2;
    private static final int TRIM = 3;

    private static final int EK_BOTH = 0xf3;
    private static final int TI_STRING8 = 0x70;
    private static final int TI_STRING16 = 0x72;
    private static final int TI_PLAIN_SEQUENCE = 0x80;
    private static final int TI_PLAIN_ARRAY = 0x90;
    private static final int TI_PLAIN_MAP = 0xa0;

    /** A larger bound takes four bytes, and the kind after each of those. */
    private static final int MAX_SMALL_BOUND = 255;

    private final Xcdr out;
    private final Dialect dialect;
    private final boolean isComplete;
    private final Function<Use, Identifier> identifiers;
    private final Doubts doubts;

    IdentifierWriter(
            Xcdr out, Dialect dialect, boolean isComplete, Function<Use, Identifier> identifiers, Doubts doubts) {
        this.out = out;
        this.dialect = dialect;
        this.isComplete = isComplete;
        this.identifiers = identifiers;
        this.doubts = doubts;
    }

    void write(Use use) {
        write(use, Optional.empty());
    }

    /** The elements of an array take their {@code @try_construct} from its member. */
    void write(Use use, Optional<Trait> tryConstruct) {
        Type type = use.type();
        if (use.hasObject()) {
            identifiers.apply(use).write(out);
        } else if (type instanceof Primitive primitive) {
            doubts.isBeyondOldCyclone |= primitive == Primitive.WCHAR || primitive == Primitive.FLOAT128;
            doubts.dependsOnCycloneRelease |= primitive == Primitive.FLOAT128;
            doubts.hasLongDouble |= primitive == Primitive.FLOAT128;
            out.octet(kindOf(primitive));
        } else if (type instanceof Type.Text text) {
            doubts.isBeyondOldCyclone |= text.wide();
            bound(text.bound(), kind(text.wide() ? TI_STRING16 : TI_STRING8, isLarge(text.bound())));
        } else if (((Type.Collection) type).isArray()) {
            array(use, dialect == Dialect.STANDARD ? flagsOf(tryConstruct) : DISCARD);
        } else {
            int bound = ((Type.Collection) type).bound();
            boolean isLarge = kind(use.isMap() ? TI_PLAIN_MAP : TI_PLAIN_SEQUENCE, isLarge(bound));
            Optional<Trait> action = ((Type.Collection) type).onUnfitElement();
            doubts.isBeyondOldCyclone |= action.isPresent();
            header(use, flagsOf(action));
            bound(bound, isLarge);
            write(use.element());
            if (use.isMap()) {
                doubts.meetWhatNoCycloneHas();
                out.int16(DISCARD);
                write(use.mapKey());
            }
        }
    }

    /** The flags of a member or an element for its {@code @try_construct}. */
    int flagsOf(Optional<Trait> tryConstruct) {
        doubts.dependsOnCycloneRelease |= tryConstruct.isPresent();
        return tryConstruct
                .map(action -> action == Trait.TRIM ? TRIM : USE_DEFAULT)
                .orElse(DISCARD);
    }

    int kindOf(Primitive primitive) {
        boolean isOld = dialect == Dialect.CYCLONE_0_10;
        return switch (primitive) {
            case BOOLEAN -> 0x01;
            case OCTET -> 0x02;
            case INT16 -> 0x03;
            case INT32 -> 0x04;
            case INT64 -> 0x05;
            case UINT16 -> 0x06;
            case UINT32 -> 0x07;
            case UINT64 -> 0x08;
            case FLOAT32 -> 0x09;
            case FLOAT64 -> 0x0a;
            case FLOAT128 -> 0x0b;
            case INT8 -> isOld ? kindOf(Primitive.CHAR) : 0x0c;
            case UINT8 -> isOld ? kindOf(Primitive.OCTET) : 0x0d;
            case CHAR -> 0x10;
            case WCHAR -> 0x11;
        };
    }

    private void array(Use use, int flags) {
        List<Integer> dimensions = use.dimensions();
        int extent = dimensions.stream().reduce(1, dialect == Dialect.CYCLONE_0_10 ? (a, b) -> a * b : Math::max);
        boolean isLarge = kind(TI_PLAIN_ARRAY, extent > MAX_SMALL_BOUND);
        header(use, flags);
        out.int32(dimensions.size());
        dimensions.forEach(dimension -> bound(dimension, isLarge));
        write(use.element());
    }

    private boolean kind(int small, boolean isLarge) {
        out.octet(isLarge ? small + 1 : small);
        return isLarge;
    }

    private void header(Use collection, int elementFlags) {
        out.octet(isFullyDescriptive(collection) ? EK_BOTH : Identifier.equivalenceKind(isComplete))
                .int16(elementFlags);
    }

    private void bound(int bound, boolean isLarge) {
        out.number(bound == Type.UNBOUNDED ? 0 : bound, isLarge ? Integer.BYTES : Byte.BYTES);
    }

    private static boolean isLarge(int bound) {
        return bound != Type.UNBOUNDED && bound > MAX_SMALL_BOUND;
    }

    private static boolean isFullyDescriptive(Use use) {
        return !use.hasObject()
                && (!(use.type() instanceof Type.Collection) || isFullyDescriptive(use.element()))
                && (!use.isMap() || isFullyDescriptive(use.mapKey()));
    }
}
