package dev.gyre.internal.cdr;

import dev.gyre.cdr.ArrayView;
import org.jspecify.annotations.Nullable;

/** An {@link ArrayReader} for each of Java's primitives. */
final class ArrayReaders {
    private ArrayReaders() {}

    static ArrayReader of(Shape.Collection shape, Scalar element, Lease lease) {
        return switch (element.kind()) {
            case BOOLEAN -> new Booleans(shape, lease);
            case FLOAT -> element.size() == Float.BYTES ? new Floats(shape, lease) : new Doubles(shape, lease);
            default ->
                switch (element.size()) {
                    case Byte.BYTES -> new Bytes(shape, lease);
                    case Short.BYTES -> new Shorts(shape, lease);
                    case Integer.BYTES -> new Ints(shape, lease);
                    default -> new Longs(shape, lease);
                };
        };
    }

    private static final class Booleans extends ArrayReader implements ArrayView.OfBoolean {
        Booleans(Shape.Collection shape, Lease lease) {
            super(shape, lease);
        }

        @Override
        public boolean get(int index) {
            long address = addressOf(index, Byte.BYTES);
            return (address != 0 ? OffHeap.getByte(address) : (byte) bits(index)) != 0;
        }

        @Override
        public String toString() {
            return describe(this::get);
        }

        @Override
        public boolean[] toArray(boolean @Nullable [] reusable) {
            boolean[] values = reusable != null && reusable.length == size() ? reusable : new boolean[size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = get(i);
            }
            return values;
        }
    }

    private static final class Bytes extends ArrayReader implements ArrayView.OfByte {
        Bytes(Shape.Collection shape, Lease lease) {
            super(shape, lease);
        }

        @Override
        public byte get(int index) {
            long address = addressOf(index, Byte.BYTES);
            return address != 0 ? OffHeap.getByte(address) : (byte) bits(index);
        }

        @Override
        public String toString() {
            return describe(this::get);
        }

        @Override
        public byte[] toArray(byte @Nullable [] reusable) {
            return fill(BulkCopy.BYTES, reusable != null && reusable.length == size() ? reusable : new byte[size()]);
        }
    }

    private static final class Shorts extends ArrayReader implements ArrayView.OfShort {
        Shorts(Shape.Collection shape, Lease lease) {
            super(shape, lease);
        }

        @Override
        public short get(int index) {
            long address = addressOf(index, Short.BYTES);
            return address != 0 ? OffHeap.getShort(address) : (short) bits(index);
        }

        @Override
        public String toString() {
            return describe(this::get);
        }

        @Override
        public short[] toArray(short @Nullable [] reusable) {
            return fill(BulkCopy.SHORTS, reusable != null && reusable.length == size() ? reusable : new short[size()]);
        }
    }

    private static final class Ints extends ArrayReader implements ArrayView.OfInt {
        Ints(Shape.Collection shape, Lease lease) {
            super(shape, lease);
        }

        @Override
        public int get(int index) {
            long address = addressOf(index, Integer.BYTES);
            return address != 0 ? OffHeap.getInt(address) : (int) bits(index);
        }

        @Override
        public String toString() {
            return describe(this::get);
        }

        @Override
        public int[] toArray(int @Nullable [] reusable) {
            return fill(BulkCopy.INTS, reusable != null && reusable.length == size() ? reusable : new int[size()]);
        }
    }

    private static final class Longs extends ArrayReader implements ArrayView.OfLong {
        Longs(Shape.Collection shape, Lease lease) {
            super(shape, lease);
        }

        @Override
        public long get(int index) {
            long address = addressOf(index, Long.BYTES);
            return address != 0 ? OffHeap.getLong(address) : bits(index);
        }

        @Override
        public String toString() {
            return describe(this::get);
        }

        @Override
        public long[] toArray(long @Nullable [] reusable) {
            return fill(BulkCopy.LONGS, reusable != null && reusable.length == size() ? reusable : new long[size()]);
        }
    }

    private static final class Floats extends ArrayReader implements ArrayView.OfFloat {
        Floats(Shape.Collection shape, Lease lease) {
            super(shape, lease);
        }

        @Override
        public float get(int index) {
            long address = addressOf(index, Float.BYTES);
            return Float.intBitsToFloat(address != 0 ? OffHeap.getInt(address) : (int) bits(index));
        }

        @Override
        public String toString() {
            return describe(this::get);
        }

        @Override
        public float[] toArray(float @Nullable [] reusable) {
            return fill(BulkCopy.FLOATS, reusable != null && reusable.length == size() ? reusable : new float[size()]);
        }
    }

    private static final class Doubles extends ArrayReader implements ArrayView.OfDouble {
        Doubles(Shape.Collection shape, Lease lease) {
            super(shape, lease);
        }

        @Override
        public double get(int index) {
            long address = addressOf(index, Double.BYTES);
            return Double.longBitsToDouble(address != 0 ? OffHeap.getLong(address) : bits(index));
        }

        @Override
        public String toString() {
            return describe(this::get);
        }

        @Override
        public double[] toArray(double @Nullable [] reusable) {
            return fill(
                    BulkCopy.DOUBLES, reusable != null && reusable.length == size() ? reusable : new double[size()]);
        }
    }
}
