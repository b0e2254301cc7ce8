package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import java.nio.ByteOrder;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A short key of integers with nothing but scalars before them. They lie at fixed offsets, so its hash is a few loads. */
final class LeadingKey {
    private record Part(int size, int xcdr1Offset, int xcdr2Offset, int hashOffset) {}

    private final Shape.Aggregate shape;
    private final Part[] parts;
    private final int xcdr1End;
    private final int xcdr2End;

    private LeadingKey(Shape.Aggregate shape, List<Field> leading) {
        this.shape = shape;
        List<Field> keys = KeyShapes.members(shape, true);
        int start = shape.extensibility() == Extensibility.APPENDABLE ? Integer.BYTES : 0;
        parts = keys.stream()
                .map(key -> new Part(
                        size(key),
                        offset(leading, key, 0, Long.BYTES),
                        offset(leading, key, start, Integer.BYTES),
                        offset(keys, key, 0, Integer.BYTES)))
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
        boolean isSimple = leading.stream().allMatch(field -> !field.isOptional() && field.shape() instanceof Scalar)
                && keys.stream().allMatch(LeadingKey::isInteger)
                && KeyShapes.fitsHash(KeyShapes.hashed(shape), true);
        return isSimple ? new LeadingKey(shape, leading) : null;
    }

    /** Puts the key into a zeroed hash, or returns false because the payload does not have it where it should be. */
    boolean copy(DirectBuffer buffer, int offset, int length, UnsafeBuffer hash) {
        int bodyLength = Encapsulation.bodyLength(buffer, offset, length);
        if (bodyLength < 0) {
            return false;
        }
        int format = Encapsulation.format(buffer, offset);
        boolean xcdr2 = format >= Encapsulation.CDR2;
        if (format != shape.format(xcdr2) || bodyLength < (xcdr2 ? xcdr2End : xcdr1End)) {
            return false;
        }
        int body = offset + Encapsulation.LENGTH;
        ByteOrder order = Encapsulation.isLittleEndian(buffer, offset) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        for (Part part : parts) {
            int at = body + (xcdr2 ? part.xcdr2Offset : part.xcdr1Offset);
            switch (part.size) {
                case Byte.BYTES -> hash.putByte(part.hashOffset, buffer.getByte(at));
                case Short.BYTES -> hash.putShort(part.hashOffset, buffer.getShort(at, order), ByteOrder.BIG_ENDIAN);
                case Integer.BYTES -> hash.putInt(part.hashOffset, buffer.getInt(at, order), ByteOrder.BIG_ENDIAN);
                default -> hash.putLong(part.hashOffset, buffer.getLong(at, order), ByteOrder.BIG_ENDIAN);
            }
        }
        return true;
    }

    private static boolean isInteger(Field field) {
        return field.shape() instanceof Scalar scalar
                && (scalar.kind() == Scalar.Kind.SIGNED || scalar.kind() == Scalar.Kind.UNSIGNED);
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
