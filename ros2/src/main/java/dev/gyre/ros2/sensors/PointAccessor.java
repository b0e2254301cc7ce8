package dev.gyre.ros2.sensors;

import dev.gyre.ros2.sensor_msgs.msg.PointField;
import java.nio.ByteOrder;
import java.util.Objects;
import org.agrona.MutableDirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One field of the cloud that its {@link Points} shows now. It converts from and to whatever type and byte order the
 * cloud has. Points are numbered from 0, row by row; any other number throws {@link IndexOutOfBoundsException}.
 */
public final class PointAccessor {
    final String name;
    final boolean isRequired;

    private final Points points;
    private UnsafeBuffer data;
    private int offset;
    private int pointStep;
    private byte datatype;
    private int count;

    /** All the points, if they are evenly spaced floats in this machine's order, and else none. One test then does for all. */
    private int nativeFloats;

    PointAccessor(Points points, String name, boolean isRequired) {
        this.points = points;
        this.name = name;
        this.isRequired = isRequired;
        this.data = points.data();
    }

    /** Whether the cloud has the field. Using one that it lacks throws {@link IllegalStateException}. */
    public boolean isPresent() {
        return count > 0;
    }

    /** One of {@link PointField}'s constants, or 0 if the field is absent. */
    public byte datatype() {
        return datatype;
    }

    /** The numbers that each point has in this field. */
    public int count() {
        return count;
    }

    public float getFloat(int point) {
        return isNativeFloat(point) ? nativeFloat(point) : (float) getDouble(point, 0);
    }

    /** The exact value, whatever the type. */
    public double getDouble(int point) {
        return isNativeFloat(point) ? nativeFloat(point) : getDouble(point, 0);
    }

    /** One number of a field that has several. */
    public double getDouble(int point, int element) {
        return Datatypes.decode(datatype, load(indexOf(point, element)));
    }

    /** The value of an integer field. For a floating-point one it throws {@link IllegalStateException}. */
    public long getLong(int point) {
        if (Datatypes.isFloating(datatype)) {
            throw new IllegalStateException(
                    "The field '" + name + "' is no integer: read it with getDouble or getBits");
        }
        return (long) getDouble(point, 0);
    }

    /** The number's bits, with zeros above them. PCL's {@code rgb} is a {@code FLOAT32} whose bits are 0xRRGGBB. */
    public long getBits(int point) {
        return load(indexOf(point, 0));
    }

    /**
     * Writes a number, rounding it for a {@code FLOAT32}.
     *
     * @throws IllegalArgumentException if the field is an integer that cannot hold the value exactly
     * @throws IllegalStateException if the cloud is a received one
     */
    public void set(int point, double value) {
        if (isNativeFloat(point)) {
            points.writableData().putFloat(offset + point * pointStep, (float) value);
        } else {
            set(point, 0, value);
        }
    }

    public void set(int point, int element, double value) {
        int index = indexOf(point, element);
        long bits = Datatypes.encode(datatype, value);
        if (!Datatypes.isFloating(datatype) && Datatypes.decode(datatype, bits) != value) {
            throw new IllegalArgumentException("The integer field '" + name + "' cannot hold " + value);
        }
        store(index, bits);
    }

    /** Writes as many of the low bits as the number has. */
    public void setBits(int point, long bits) {
        store(indexOf(point, 0), bits);
    }

    void unbind() {
        datatype = 0;
        count = 0;
        nativeFloats = 0;
    }

    /** Binds it to a field of the current cloud, unless an earlier field had its name. Returns what is wrong, if anything. */
    @Nullable
    String bind(int fieldOffset, byte fieldDatatype, int fieldCount) {
        if (isPresent()) {
            return null;
        }
        int size = Datatypes.size(fieldDatatype);
        if (size == 0) {
            return "its field '" + name + "' has the unknown datatype " + Byte.toUnsignedInt(fieldDatatype);
        }
        long numbers =
                Math.max(1, Integer.toUnsignedLong(fieldCount)); // Some drivers leave it 0, which PCL reads as 1.
        if (Integer.toUnsignedLong(fieldOffset) + numbers * size > points.pointStep()) {
            return "its field '" + name + "' ends past the point_step of " + points.pointStep();
        }
        data = points.data();
        offset = fieldOffset;
        pointStep = points.pointStep();
        datatype = fieldDatatype;
        count = (int) numbers;
        onResized();
        return null;
    }

    void onResized() {
        boolean isNative = datatype == PointField.FLOAT32 && points.order() == ByteOrder.nativeOrder();
        nativeFloats = isNative && points.isEvenlySpaced() ? points.size() : 0;
    }

    private boolean isNativeFloat(int point) {
        return Integer.compareUnsigned(point, nativeFloats) < 0;
    }

    /**
     * The buffer's own read may be on or off the heap, and the compiler then loads every field anew around it. This one
     * checks the same bounds, and lets those loads leave the caller's loop.
     */
    private float nativeFloat(int point) {
        int index = offset + point * pointStep;
        UnsafeBuffer memory = data;
        return memory.byteArray() == null && index >= 0 && index <= memory.capacity() - Float.BYTES
                ? UnsafeApi.getFloat(null, memory.addressOffset() + index)
                : memory.getFloat(index);
    }

    private int indexOf(int point, int element) {
        int start = points.startOf(point);
        if (!isPresent()) {
            throw new IllegalStateException("The cloud has no field '" + name + "'");
        }
        return start + offset + Objects.checkIndex(element, count) * Datatypes.size(datatype);
    }

    private long load(int index) {
        ByteOrder order = points.order();
        return switch (Datatypes.size(datatype)) {
            case Byte.BYTES -> Byte.toUnsignedLong(data.getByte(index));
            case Short.BYTES -> Short.toUnsignedLong(data.getShort(index, order));
            case Integer.BYTES -> Integer.toUnsignedLong(data.getInt(index, order));
            default -> data.getLong(index, order);
        };
    }

    private void store(int index, long bits) {
        MutableDirectBuffer target = points.writableData();
        ByteOrder order = points.order();
        switch (Datatypes.size(datatype)) {
            case Byte.BYTES -> target.putByte(index, (byte) bits);
            case Short.BYTES -> target.putShort(index, (short) bits, order);
            case Integer.BYTES -> target.putInt(index, (int) bits, order);
            default -> target.putLong(index, bits, order);
        }
    }
}
