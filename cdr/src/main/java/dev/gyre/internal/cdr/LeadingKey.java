package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrKey;
import dev.gyre.cdr.spi.Extensibility;
import java.nio.ByteOrder;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A short key of integers with nothing but scalars before them. They lie at fixed offsets, so its hash is a few loads. */
final class LeadingKey {
    private record Part(int size, int xcdr1Offset, int xcdr2Offset) {}

    private final Part[] parts;
    private final int xcdr1End;
    private final int xcdr2End;
    private final int xcdr1Format;
    private final int xcdr2Format;

    private LeadingKey(Shape.Aggregate shape, List<Field> leading) {
        xcdr1Format = shape.format(false);
        xcdr2Format = shape.format(true);
        List<Field> keys = KeyShapes.members(shape, true);
        int start = shape.extensibility() == Extensibility.APPENDABLE ? Integer.BYTES : 0;
        parts = keys.stream()
                .map(key -> new Part(
                        size(key), offset(leading, key, 0, Long.BYTES), offset(leading, key, start, Integer.BYTES)))
                .toArray(Part[]::new);
        xcdr1End = offset(leading, leading.getLast(), 0, Long.BYTES) + size(leading.getLast());
        xcdr2End = offset(leading, leading.getLast(), start, Integer.BYTES) + size(leading.getLast());
    }

    /** Null if the type's key is of any other form. */
    static @Nullable LeadingKey of(Shape.Aggregate shape) {
        if (shape.isUnion() || !shape.isKeyed() || shape.extensibility() == Extensibility.MUTABLE) {
            return null;
        }
        List<Field> keys = KeyShapes.members(shape, false);
        List<Field> leading = shape.fields().subList(0, shape.fields().indexOf(keys.getLast()) + 1);
        boolean isSimple = leading.stream()
                        .allMatch(field -> !field.isOptional()
                                && field.shape() instanceof Scalar scalar
                                && scalar.deviation() == 0)
                && keys.stream().allMatch(LeadingKey::isInteger)
                && KeyShapes.fitsHash(KeyShapes.hashed(shape), true);
        return isSimple ? new LeadingKey(shape, leading) : null;
    }

    /** The key in little-endian payloads of one representation, or null unless it is a single one. */
    @Nullable
    SingleKey asSingle(boolean xcdr2) {
        Part only = parts[0];
        int header = Encapsulation.header(xcdr2 ? xcdr2Format : xcdr1Format, true, Vendor.UNKNOWN.code);
        return OffHeap.IS_LITTLE_ENDIAN && parts.length == 1 && only.size >= Integer.BYTES
                ? new SingleKey(header, xcdr2 ? only.xcdr2Offset : only.xcdr1Offset, only.size)
                : null;
    }

    /** Returns false if the payload does not have the key where it should be. */
    boolean hash(DirectBuffer buffer, int offset, int length, CdrKey key) {
        int header = Encapsulation.header(buffer, offset, length);
        int bodyLength = Encapsulation.bodyLength(header, length);
        if (bodyLength < 0) {
            return false;
        }
        int format = Encapsulation.format(header);
        boolean xcdr2 = format >= Encapsulation.CDR2;
        if (format != (xcdr2 ? xcdr2Format : xcdr1Format) || bodyLength < (xcdr2 ? xcdr2End : xcdr1End)) {
            return false;
        }
        int body = offset + Encapsulation.LENGTH;
        ByteOrder order = Encapsulation.order(header);
        key.begin();
        for (Part part : parts) {
            int at = body + (xcdr2 ? part.xcdr2Offset : part.xcdr1Offset);
            switch (part.size) {
                case Byte.BYTES -> key.put(Byte.BYTES, buffer.getByte(at));
                case Short.BYTES -> key.put(Short.BYTES, buffer.getShort(at, order));
                case Integer.BYTES -> key.put(Integer.BYTES, buffer.getInt(at, order));
                default -> key.putLong(buffer.getLong(at, order));
            }
        }
        return true;
    }

    private static boolean isInteger(Field field) {
        return field.shape() instanceof Scalar scalar && scalar.isInteger();
    }

    private static int size(Field field) {
        return ((Scalar) field.shape()).size();
    }

    private static int offset(List<Field> fields, Field wanted, int start, int maxAlignment) {
        int position = start;
        for (Field field : fields.subList(0, fields.indexOf(wanted))) {
            position = BitUtil.align(position, Math.min(size(field), maxAlignment)) + size(field);
        }
        return BitUtil.align(position, Math.min(size(wanted), maxAlignment));
    }
}
