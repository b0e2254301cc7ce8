package dev.gyre.internal.cdr;

import static dev.gyre.internal.cdr.Deviation.ALL_APPENDABLE;
import static dev.gyre.internal.cdr.Deviation.ALL_FINAL;
import static dev.gyre.internal.cdr.Deviation.BITFIELDS_ARE_MEMBERS;
import static dev.gyre.internal.cdr.Deviation.ENUMS_LACK_DHEADER;
import static dev.gyre.internal.cdr.Deviation.HUMBLE_RANGE;
import static dev.gyre.internal.cdr.Deviation.ORIGIN_IS_KEPT;
import static dev.gyre.internal.cdr.Deviation.UNSPECIFIED_IS_APPENDABLE;
import static dev.gyre.internal.cdr.Deviation.UTF16_COUNTS_BYTES;
import static dev.gyre.internal.cdr.Deviation.UTF16_COUNTS_UNITS;
import static dev.gyre.internal.cdr.Deviation.WCHAR_HAS_FOUR_BYTES;

import dev.gyre.cdr.spi.Extensibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The dialects that a payload of one type may be in, for each vendor and representation identifier. A dialect is the set of
 * {@link Deviation}s of some implementation. Those that cannot affect the type are left out, so most types have one.
 */
final class Dialects {
    /** What Gyre writes. */
    static final int OWN = 0;

    /** Deviations by which almost any bytes could pass for another version of the type. */
    private static final int NEED_EXACT_FIT =
            HUMBLE_RANGE.bit | ALL_APPENDABLE.bit | ALL_FINAL.bit | UNSPECIFIED_IS_APPENDABLE.bit;

    /** Deviations that add or remove four bytes in XCDR2, just as another version of an appendable type may. */
    private static final int RESEMBLE_EVOLUTION = UNSPECIFIED_IS_APPENDABLE.bit | ENUMS_LACK_DHEADER.bit;

    /** Deviations by which a scalar has another size, and not all bytes are a valid one. */
    private static final int OF_SCALARS = WCHAR_HAS_FOUR_BYTES.bit | BITFIELDS_ARE_MEMBERS.bit;

    private static final int[] NONE = {};

    private final Shape.Aggregate shape;
    private final int relevant;

    /** By half the format, since its lowest bit is the byte order. */
    private final int[][] byFormat = new int[Encapsulation.PL_CDR2 / 2 + 1][];

    /** By the vendor's code, and then likewise. */
    private final int[][][] byVendor = new int[Encapsulation.MAX_VENDOR_CODE + 1][][];

    Dialects(Shape.Aggregate shape) {
        this.shape = shape;
        this.relevant = relevantTo(shape);
        Arrays.setAll(byFormat, i -> list(2 * i, Vendor.UNKNOWN));
        Arrays.fill(byVendor, byFormat);
        if (dependOnVendor()) {
            for (Vendor vendor : Vendor.values()) {
                byVendor[vendor.code] = IntStream.range(0, byFormat.length)
                        .mapToObj(i -> list(2 * i, vendor))
                        .toArray(int[][]::new);
            }
        }
    }

    /** Those of a payload with this header, the likeliest first. There are none if the type cannot have its format. */
    int[] of(int header) {
        int index = Encapsulation.format(header) / 2;
        int[] all = index < byFormat.length ? byFormat[index] : NONE;
        return all.length > 1 ? byVendor[Encapsulation.vendorCode(header)][index] : all;
    }

    /** Whether a payload with this header that fits {@link #OWN} exactly is read so, whatever else it fits. */
    boolean takesExactFitAsOwn(int header) {
        int[] all = of(header);
        if (all[0] != OWN) {
            return false;
        }
        // Compiled code does not look at padding, so where that counts it cannot tell an exact fit.
        boolean mayYield = !UTF16_COUNTS_BYTES.isIn(relevant);
        boolean isOwn = true;
        for (int i = 1; i < all.length; i++) {
            isOwn &= (mayYield && yieldsToExactFit(all[i])) || isLastResort(all[i], OWN, header);
        }
        return isOwn;
    }

    /** Whether knowing a payload's vendor can change how it is read. Humble's definitions come from every vendor. */
    boolean dependOnVendor() {
        return dependOnVendor(shape.format(false)) || dependOnVendor(shape.format(true));
    }

    boolean dependOnVendor(int format) {
        for (int dialect : byFormat[format / 2]) {
            if ((dialect & ~HUMBLE_RANGE.bit) != OWN) {
                return true;
            }
        }
        return false;
    }

    /**
     * A wide string of two units from Fast CDR 2 is, by its length in bytes, one unit and padding. Those who count bytes
     * zero their padding, which tells the two apart. Fast CDR leaves whatever its buffer held.
     */
    boolean expectsZeroPadding(int dialect, boolean xcdr2) {
        return UTF16_COUNTS_BYTES.isIn(relevant)
                && (xcdr2 ? !UTF16_COUNTS_UNITS.isIn(dialect) : UTF16_COUNTS_BYTES.isIn(dialect));
    }

    /** Whether a dialect other than the likeliest counts only if it accounts for every byte and every member. */
    static boolean needsExactFit(int dialect, int likeliest, boolean isLikeliestValid) {
        return ((isLikeliestValid ? dialect ^ likeliest : dialect & ~likeliest) & NEED_EXACT_FIT) != 0;
    }

    /** Whether even an exact fit in a dialect may be another version of the type in the likeliest. */
    static boolean resemblesEvolution(int dialect, int likeliest) {
        return ((dialect ^ likeliest) & RESEMBLE_EVOLUTION) != 0;
    }

    /** Whether a dialect is only for payloads that the likeliest cannot read, as a vendor's that goes against its default. */
    static boolean isLastResort(int dialect, int likeliest, int header) {
        int vendor = Encapsulation.vendorCode(header);
        return UNSPECIFIED_IS_APPENDABLE.isIn(dialect ^ likeliest)
                && (vendor == Vendor.GYRE.code || vendor == Vendor.CYCLONE.code);
    }

    /** A variance can lie where Humble has padding, so a payload that is exactly of the later definition is of that. */
    static boolean yieldsToExactFit(int dialect) {
        return HUMBLE_RANGE.isIn(dialect);
    }

    /** Whether a value whose layout is fixed in Gyre's dialect has a DHEADER or a scalar to check in this one. */
    static boolean checksFixedValues(int dialect) {
        return (dialect & (UNSPECIFIED_IS_APPENDABLE.bit | ALL_APPENDABLE.bit | OF_SCALARS)) != 0;
    }

    /** Fast DDS sends hashes and never serialized keys, and Cyclone's wide strings could pass for its. */
    static boolean mayHoldKey(int dialect) {
        return !UTF16_COUNTS_UNITS.isIn(dialect);
    }

    /** Whether every peer that has the type reads Gyre's XCDR1 of it rightly. */
    static boolean agreeOnXcdr1(Shape.Aggregate shape) {
        for (Shape part : andParts(shape)) {
            if (part instanceof Shape.Aggregate aggregate && !aggregate.hasNoHeaders()) {
                return false;
            }
        }
        return isRos(shape) || (relevantTo(shape) & (UTF16_COUNTS_BYTES.bit | OF_SCALARS)) == 0;
    }

    /** Every ROS middleware writes a wide string as Gyre does. */
    private static boolean isRos(Shape.Aggregate shape) {
        return shape.name().contains("::dds_::");
    }

    /** The position of the first member that Humble's definition lacks, or the count of members. */
    static int membersInHumble(Shape.Aggregate shape) {
        boolean isLaterRange = shape.name().equals("sensor_msgs::msg::dds_::Range_")
                && shape.fields().getLast().name().equals("variance");
        return shape.fields().size() - (isLaterRange ? 1 : 0);
    }

    static String describe(int dialect) {
        return Arrays.stream(Deviation.values())
                .filter(deviation -> deviation.isIn(dialect))
                .map(deviation -> deviation.description)
                .collect(Collectors.joining(", or "));
    }

    private int[] list(int format, Vendor vendor) {
        List<Integer> encodings = format >= Encapsulation.CDR2 ? xcdr2Encodings(vendor) : xcdr1Encodings(vendor);
        Set<Integer> distinct = new LinkedHashSet<>();
        for (int nested : extensibilities(format, vendor)) {
            for (int encoding : encodings) {
                distinct.add((nested | encoding) & relevant);
            }
        }
        int[] dialects = new int[distinct.size()];
        int count = 0;
        for (int dialect : distinct) {
            dialects[count++] = dialect;
        }
        return dialects;
    }

    private static List<Integer> xcdr2Encodings(Vendor vendor) {
        int fastCdr2 = UTF16_COUNTS_UNITS.bit | ENUMS_LACK_DHEADER.bit;
        return switch (vendor) {
            case GYRE, CYCLONE -> List.of(OWN);
            case FAST_DDS -> List.of(fastCdr2);
            case OPENDDS, UNKNOWN -> List.of(OWN, fastCdr2);
        };
    }

    private List<Integer> xcdr1Encodings(Vendor vendor) {
        if (isRos(shape) && !ORIGIN_IS_KEPT.isIn(relevant)) {
            // Humble has Fast CDR 1.
            return vendor == Vendor.GYRE || vendor == Vendor.CYCLONE
                    ? List.of(OWN, HUMBLE_RANGE.bit)
                    : List.of(OWN, HUMBLE_RANGE.bit, OF_SCALARS);
        }
        int fastCdr2 = UTF16_COUNTS_UNITS.bit | ORIGIN_IS_KEPT.bit;
        return switch (vendor) {
            case GYRE -> List.of(OWN);
            case CYCLONE -> isRos(shape) ? List.of(OWN, UTF16_COUNTS_BYTES.bit) : List.of(UTF16_COUNTS_BYTES.bit);
            // Fast CDR 1 has Gyre's wide strings, and writes no parameters that could move the origin.
            case FAST_DDS -> List.of(ORIGIN_IS_KEPT.bit | OF_SCALARS, fastCdr2);
            case OPENDDS -> List.of(OWN, fastCdr2, UTF16_COUNTS_BYTES.bit);
            case UNKNOWN -> List.of(OWN, fastCdr2, UTF16_COUNTS_BYTES.bit, OF_SCALARS);
        };
    }

    /** What the writer may have taken the nested types for. The format tells what it took the outermost for. */
    private List<Integer> extensibilities(int format, Vendor vendor) {
        boolean isMutable = shape.extensibility() == Extensibility.MUTABLE;
        boolean isFinal = shape.extensibility() == Extensibility.FINAL;
        int appendable = UNSPECIFIED_IS_APPENDABLE.bit;
        boolean defaultsToAppendable = vendor == Vendor.FAST_DDS || vendor == Vendor.OPENDDS;
        List<Integer> asDeclared = shape.isUnspecified()
                ? List.of(OWN)
                : defaultsToAppendable ? List.of(appendable, OWN) : List.of(OWN, appendable);
        if (format == shape.format(true)) {
            return asDeclared;
        }
        if (format == shape.format(false)) {
            return List.of(OWN);
        }
        if (format == Encapsulation.D_CDR2 && isFinal) {
            return shape.isUnspecified()
                    ? List.of(appendable)
                    : List.of(asDeclared.getFirst(), asDeclared.getLast(), ALL_APPENDABLE.bit);
        }
        if (format == Encapsulation.CDR2 && !isMutable) {
            return List.of(OWN, ALL_FINAL.bit);
        }
        return format == Encapsulation.CDR && isMutable ? List.of(ALL_FINAL.bit) : List.of();
    }

    private static int relevantTo(Shape.Aggregate root) {
        List<Shape> all = andParts(root);
        boolean hasEightBytes = all.stream().anyMatch(part -> part instanceof Scalar s && s.alignment() == Long.BYTES);
        int relevant = 0;
        for (int i = 0; i < all.size(); i++) {
            relevant |= switch (all.get(i)) {
                case Scalar scalar -> scalar.deviation();
                case Shape.Reference _ -> 0;
                case Shape.Text text -> text.wide() ? UTF16_COUNTS_UNITS.bit | UTF16_COUNTS_BYTES.bit : 0;
                case Shape.Collection collection -> collection.lacksDheaderInFastCdr2() ? ENUMS_LACK_DHEADER.bit : 0;
                case Shape.Aggregate aggregate -> relevantTo(aggregate, i > 0, hasEightBytes);
            };
        }
        return relevant;
    }

    private static int relevantTo(Shape.Aggregate aggregate, boolean isNested, boolean hasEightBytes) {
        boolean hasParameters = aggregate.fields().stream().anyMatch(Field::isOptional)
                || (isNested && aggregate.extensibility() == Extensibility.MUTABLE);
        int relevant = hasParameters && hasEightBytes ? ORIGIN_IS_KEPT.bit : 0;
        if (membersInHumble(aggregate) < aggregate.fields().size()) {
            relevant |= HUMBLE_RANGE.bit;
        }
        if (isNested) {
            relevant |= aggregate.extensibility() == Extensibility.FINAL ? ALL_APPENDABLE.bit : ALL_FINAL.bit;
            relevant |= aggregate.isUnspecified() ? UNSPECIFIED_IS_APPENDABLE.bit : 0;
        }
        return relevant;
    }

    /** The type first, and then all within it. What references stand for is there once more, as a nested type. */
    private static List<Shape> andParts(Shape.Aggregate root) {
        List<Shape> all = new ArrayList<>(List.of(root));
        Set<String> followed = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            Shape shape = all.get(i);
            if (shape instanceof Shape.Aggregate aggregate) {
                for (Field field : aggregate.fields()) {
                    all.add(field.shape());
                }
            } else if (shape instanceof Shape.Collection collection) {
                all.add(collection.element());
            } else if (shape instanceof Shape.Reference reference && followed.add(reference.name())) {
                all.add(reference.resolved());
            }
        }
        return all;
    }
}
