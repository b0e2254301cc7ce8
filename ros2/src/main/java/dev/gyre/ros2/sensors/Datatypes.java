package dev.gyre.ros2.sensors;

import dev.gyre.ros2.sensor_msgs.msg.PointField;

/** The types of a point's numbers, by {@link PointField}'s constants. */
final class Datatypes {
    private Datatypes() {}

    /** It is 0 for a type that Jazzy does not define. */
    static int size(byte datatype) {
        return switch (datatype) {
            case PointField.INT8, PointField.UINT8 -> Byte.BYTES;
            case PointField.INT16, PointField.UINT16 -> Short.BYTES;
            case PointField.INT32, PointField.UINT32, PointField.FLOAT32 -> Integer.BYTES;
            case PointField.FLOAT64 -> Double.BYTES;
            default -> 0;
        };
    }

    static boolean isFloating(byte datatype) {
        return datatype == PointField.FLOAT32 || datatype == PointField.FLOAT64;
    }

    /** The value of a number's bits, which are the low ones. Every type fits a double exactly. */
    static double decode(byte datatype, long bits) {
        return switch (datatype) {
            case PointField.INT8 -> (byte) bits;
            case PointField.UINT8 -> (double) (bits & 0xff);
            case PointField.INT16 -> (short) bits;
            case PointField.UINT16 -> (double) (bits & 0xffff);
            case PointField.INT32 -> (int) bits;
            case PointField.UINT32 -> (double) (bits & 0xffff_ffffL);
            case PointField.FLOAT32 -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    static long encode(byte datatype, double value) {
        return switch (datatype) {
            case PointField.FLOAT32 -> Float.floatToRawIntBits((float) value);
            case PointField.FLOAT64 -> Double.doubleToRawLongBits(value);
            default -> (long) value;
        };
    }
}
