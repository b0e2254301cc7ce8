package dev.gyre.ros2.sensors;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensor_msgs.msg.PointField;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.BitUtil;

/**
 * The fields of the points of a cloud that is to be built. Each field is aligned to the size of its numbers, as in a C
 * struct. It is immutable: the methods that return one return a changed copy.
 */
public final class PointLayout {
    private static final int MAX_POINT_BYTES = 1 << 20;
    private static final PointLayout EMPTY = new PointLayout(List.of(), 0, ByteOrder.LITTLE_ENDIAN);

    /** They never leave this package, and never change. */
    final List<PointField> fields;

    private final int end;
    private final ByteOrder order;
    private final int pointStep;
    private final int fieldsBytes;

    private PointLayout(List<PointField> fields, int end, ByteOrder order) {
        this.fields = fields;
        this.end = end;
        this.order = order;
        int widest = fields.stream()
                .mapToInt(field -> Datatypes.size(field.datatype))
                .max()
                .orElse(1);
        this.pointStep = BitUtil.align(end, widest);
        this.fieldsBytes =
                fields.stream().mapToInt(field -> LoanSizes.ofField(field.name)).sum();
    }

    /** No fields, little-endian. */
    public static PointLayout empty() {
        return EMPTY;
    }

    /** {@code x}, {@code y} and {@code z} as {@code FLOAT32}, little-endian. */
    public static PointLayout xyz() {
        return EMPTY.with("x", PointField.FLOAT32).with("y", PointField.FLOAT32).with("z", PointField.FLOAT32);
    }

    /**
     * Adds a field of one number.
     *
     * @param datatype one of {@link PointField}'s constants
     */
    @CheckReturnValue
    public PointLayout with(String name, byte datatype) {
        return with(name, datatype, 1);
    }

    /** Adds a field of several numbers. */
    @CheckReturnValue
    public PointLayout with(String name, byte datatype, int count) {
        int size = Datatypes.size(datatype);
        if (size == 0 || count < 1) {
            throw new IllegalArgumentException(
                    "The field '%s' needs a datatype from 1 to 8 and a count of 1 or more, not %d and %d"
                            .formatted(name, datatype, count));
        }
        if (name.isEmpty() || fields.stream().anyMatch(field -> field.name.equals(name))) {
            throw new IllegalArgumentException("A field needs a name of its own, which '" + name + "' is not");
        }
        var field = new PointField();
        field.name = name;
        field.offset = BitUtil.align(end, size);
        field.datatype = datatype;
        field.count = count;
        return new PointLayout(
                Stream.concat(fields.stream(), Stream.of(field)).toList(),
                checkedEnd(field.offset + (long) size * count),
                order);
    }

    /** Leaves bytes unused, as PCL does after {@code z}. */
    @CheckReturnValue
    public PointLayout pad(int bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("Padding cannot be negative, as " + bytes + " is");
        }
        return new PointLayout(fields, checkedEnd((long) end + bytes), order);
    }

    @CheckReturnValue
    public PointLayout order(ByteOrder byteOrder) {
        return new PointLayout(fields, end, byteOrder);
    }

    public ByteOrder order() {
        return order;
    }

    /** The bytes from one point to the next. */
    public int pointStep() {
        return pointStep;
    }

    /** The bytes that a loan needs for a cloud of so many points in a frame. */
    public int loanSize(CharSequence frameId, int points) {
        return LoanSizes.ofCloud(frameId, fieldsBytes, dataBytes(points, 1));
    }

    /** A new plain cloud whose points are all zero. One that is not a grid has a height of 1. */
    public PointCloud2 newCloud(int width, int height) {
        var cloud = new PointCloud2();
        cloud.data = new byte[dataBytes(width, height)];
        cloud.width = width;
        cloud.height = height;
        cloud.fields = new ArrayList<>(fields.stream()
                .map(field -> PointField.TYPE.copyOf(PointField.TYPE.viewOf(field)))
                .toList());
        cloud.isBigendian = order == ByteOrder.BIG_ENDIAN;
        cloud.pointStep = pointStep;
        cloud.rowStep = width * pointStep;
        return cloud;
    }

    int dataBytes(int width, int height) {
        if (fields.isEmpty()) {
            throw new IllegalArgumentException("A cloud's layout needs a field");
        }
        if (width < 0 || height < 0 || (long) width * Math.max(1, height) > Integer.MAX_VALUE / pointStep) {
            throw new IllegalArgumentException(
                    "A cloud cannot have %d by %d points of %d bytes".formatted(width, height, pointStep));
        }
        return width * height * pointStep;
    }

    private static int checkedEnd(long end) {
        if (end > MAX_POINT_BYTES) {
            throw new IllegalArgumentException("A point may have " + MAX_POINT_BYTES + " bytes, not " + end);
        }
        return (int) end;
    }
}
