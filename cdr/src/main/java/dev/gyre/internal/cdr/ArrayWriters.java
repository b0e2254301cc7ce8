package dev.gyre.internal.cdr;

import dev.gyre.cdr.ArrayBuilder;

/** An {@link ArrayWriter} for each of Java's primitives. */
final class ArrayWriters {
    private ArrayWriters() {}

    static ArrayWriter of(Place place, Scalar element) {
        return switch (element.kind()) {
            case BOOLEAN -> new Booleans(place);
            case FLOAT -> element.size() == Float.BYTES ? new Floats(place) : new Doubles(place);
            default ->
                switch (element.size()) {
                    case Byte.BYTES -> new Bytes(place);
                    case Short.BYTES -> new Shorts(place);
                    case Integer.BYTES -> new Ints(place);
                    default -> new Longs(place);
                };
        };
    }

    private static final class Booleans extends ArrayWriter implements ArrayBuilder.OfBoolean {
        Booleans(Place place) {
            super(place);
        }

        @Override
        public OfBoolean add(boolean value) {
            return set(next(), value);
        }

        @Override
        public OfBoolean set(int index, boolean value) {
            setBits(index, value ? 1 : 0);
            return this;
        }

        @Override
        public void copyFrom(boolean[] values) {
            if (resize(values.length)) {
                for (int i = 0; i < values.length; i++) {
                    store(i, values[i] ? 1 : 0);
                }
            }
        }
    }

    private static final class Bytes extends ArrayWriter implements ArrayBuilder.OfByte {
        Bytes(Place place) {
            super(place);
        }

        @Override
        public OfByte add(byte value) {
            return set(next(), value);
        }

        @Override
        public OfByte set(int index, byte value) {
            setBits(index, value);
            return this;
        }

        @Override
        public void copyFrom(byte[] values) {
            copyFrom(BulkCopy.BYTES, values, values.length);
        }
    }

    private static final class Shorts extends ArrayWriter implements ArrayBuilder.OfShort {
        Shorts(Place place) {
            super(place);
        }

        @Override
        public OfShort add(short value) {
            return set(next(), value);
        }

        @Override
        public OfShort set(int index, short value) {
            setBits(index, value);
            return this;
        }

        @Override
        public void copyFrom(short[] values) {
            copyFrom(BulkCopy.SHORTS, values, values.length);
        }
    }

    private static final class Ints extends ArrayWriter implements ArrayBuilder.OfInt {
        Ints(Place place) {
            super(place);
        }

        @Override
        public OfInt add(int value) {
            return set(next(), value);
        }

        @Override
        public OfInt set(int index, int value) {
            setBits(index, value);
            return this;
        }

        @Override
        public void copyFrom(int[] values) {
            copyFrom(BulkCopy.INTS, values, values.length);
        }
    }

    private static final class Longs extends ArrayWriter implements ArrayBuilder.OfLong {
        Longs(Place place) {
            super(place);
        }

        @Override
        public OfLong add(long value) {
            return set(next(), value);
        }

        @Override
        public OfLong set(int index, long value) {
            setBits(index, value);
            return this;
        }

        @Override
        public void copyFrom(long[] values) {
            copyFrom(BulkCopy.LONGS, values, values.length);
        }
    }

    private static final class Floats extends ArrayWriter implements ArrayBuilder.OfFloat {
        Floats(Place place) {
            super(place);
        }

        @Override
        public OfFloat add(float value) {
            return set(next(), value);
        }

        @Override
        public OfFloat set(int index, float value) {
            setBits(index, Float.floatToRawIntBits(value));
            return this;
        }

        @Override
        public void copyFrom(float[] values) {
            copyFrom(BulkCopy.FLOATS, values, values.length);
        }
    }

    private static final class Doubles extends ArrayWriter implements ArrayBuilder.OfDouble {
        Doubles(Place place) {
            super(place);
        }

        @Override
        public OfDouble add(double value) {
            return set(next(), value);
        }

        @Override
        public OfDouble set(int index, double value) {
            setBits(index, Double.doubleToRawLongBits(value));
            return this;
        }

        @Override
        public void copyFrom(double[] values) {
            copyFrom(BulkCopy.DOUBLES, values, values.length);
        }
    }
}
