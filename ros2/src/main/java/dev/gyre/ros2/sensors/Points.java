package dev.gyre.ros2.sensors;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensor_msgs.msg.PointField;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.collections.ArrayUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Shows the points of one {@link PointCloud2} at a time, where they lie. Ask it once for the {@linkplain #field fields}
 * that you need, and then {@code wrap} or {@code build} each cloud. That allocates nothing. It serves one thread at a time,
 * and is valid for as long as the cloud's view or loan is.
 */
public final class Points {
    private final UnsafeBuffer array = new UnsafeBuffer(new byte[0]);
    private PointAccessor[] accessors = {};
    private UnsafeBuffer data = array;
    private @Nullable MutableDirectBuffer writableData;
    private PointCloud2.@Nullable Builder builder;
    private ArrayBuilder.@Nullable OfByte builderData;
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private int width;
    private int height;
    private int size;
    private int pointStep;
    private int rowStep;
    private String problem = "";

    public Points() {}

    /** A field that each cloud must have. It takes effect with the next cloud. */
    public PointAccessor field(String name) {
        return add(new PointAccessor(this, name, true));
    }

    /** A field that a cloud may lack: ask {@link PointAccessor#isPresent()}. */
    public PointAccessor optionalField(String name) {
        return add(new PointAccessor(this, name, false));
    }

    /**
     * Shows a received cloud, for reading.
     *
     * @return false if it lacks a field or its sizes disagree. {@link #problem()} then says how, and there are no points
     */
    @CheckReturnValue
    public boolean wrap(PointCloud2.View cloud) {
        show(cloud.data().buffer(), null, cloud.isBigendian());
        return bind(cloud);
    }

    /** Shows a plain cloud, for reading and writing. */
    @CheckReturnValue
    public boolean wrap(PointCloud2 cloud) {
        array.wrap(cloud.data);
        show(array, array, cloud.isBigendian);
        return shape(cloud.width, cloud.height, cloud.pointStep, cloud.rowStep) && bind(cloud.fields);
    }

    /**
     * Starts a cloud of one row in a loan, and shows its points, which are all zero. Set the cloud's header before this, and
     * its {@code isDense} after it and after any {@link #truncate}.
     *
     * @throws IllegalArgumentException if the layout lacks a field, or the loan is too small
     */
    public void build(PointCloud2.Builder cloud, PointLayout layout, int points) {
        build(cloud, layout, points, 1);
    }

    /** Starts a cloud that is a grid, as a depth camera's is. */
    public void build(PointCloud2.Builder cloud, PointLayout layout, int columns, int rows) {
        int bytes = layout.dataBytes(columns, rows);
        int step = layout.pointStep();
        boolean isBigEndian = layout.order() == ByteOrder.BIG_ENDIAN;
        cloud.height(rows).width(columns).fields(layout.fields).isBigendian(isBigEndian);
        ArrayBuilder.OfByte loaned =
                cloud.pointStep(step).rowStep(columns * step).data();
        MutableDirectBuffer memory = claim(loaned, bytes);
        memory.setMemory(0, bytes, (byte) 0); // A loan still has the bytes of an earlier sample.
        show(memory, memory, isBigEndian);
        if (!shape(columns, rows, step, columns * step) || !bind(layout.fields)) {
            throw new IllegalArgumentException(problem);
        }
        builder = cloud;
        builderData = loaned;
    }

    /**
     * Copies all of a received cloud but its header into a loan, and shows the copy for reading and writing. Set the header
     * first.
     *
     * @return false as {@link #wrap(PointCloud2.View)} does, with nothing copied
     */
    @CheckReturnValue
    public boolean copy(PointCloud2.View cloud, PointCloud2.Builder copy) {
        if (!wrap(cloud)) {
            return false;
        }
        var fields = cloud.fields();
        var copiedFields = copy.height(cloud.height()).width(cloud.width()).fields();
        for (int i = 0; i < fields.size(); i++) {
            copiedFields.add().copyFrom(fields.get(i));
        }
        copy.isBigendian(cloud.isBigendian()).pointStep(cloud.pointStep()).rowStep(cloud.rowStep());
        MutableDirectBuffer memory = claim(copy.data(), data.capacity());
        memory.putBytes(0, data, 0, data.capacity());
        copy.isDense(cloud.isDense());
        show(memory, memory, cloud.isBigendian());
        return bind(cloud);
    }

    /** The bytes that a loan needs for a {@link #copy} of a cloud, in another frame or its own. */
    public static int loanSize(CharSequence frameId, PointCloud2.View cloud) {
        var fields = cloud.fields();
        long fieldsBytes = 0;
        for (int i = 0; i < fields.size(); i++) {
            fieldsBytes += LoanSizes.ofField(fields.get(i).name().byteLength());
        }
        return LoanSizes.ofCloud(frameId, fieldsBytes, cloud.data().size());
    }

    /** Keeps only the first points of the cloud that is being built, as one row. It is for a count that was not known. */
    public void truncate(int points) {
        if (builder == null || builderData == null) {
            throw new IllegalStateException("Only a cloud that is being built can be truncated");
        }
        int bytes = Objects.checkIndex(points, size + 1) * pointStep;
        builderData.size(bytes);
        builder.height(1).width(points).rowStep(bytes);
        shape(points, 1, pointStep, bytes);
        for (PointAccessor accessor : accessors) {
            accessor.onResized();
        }
    }

    /** The number of points. In a grid, the one at a row and a column is {@code row * width() + column}. */
    public int size() {
        return size;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Why the last cloud was refused, or empty if it was not. */
    public String problem() {
        return problem;
    }

    UnsafeBuffer data() {
        return data;
    }

    MutableDirectBuffer writableData() {
        if (writableData == null) {
            throw new IllegalStateException("A received cloud cannot be changed: copy it into a loan first");
        }
        return writableData;
    }

    ByteOrder order() {
        return order;
    }

    int pointStep() {
        return pointStep;
    }

    boolean isEvenlySpaced() {
        return rowStep == width * pointStep;
    }

    int startOf(int point) {
        Objects.checkIndex(point, size);
        return isEvenlySpaced() ? point * pointStep : point / width * rowStep + point % width * pointStep;
    }

    /** Always returns false. */
    boolean refuse(String cause) {
        problem = "The cloud is refused: " + cause;
        empty();
        return false;
    }

    private PointAccessor add(PointAccessor accessor) {
        accessors = ArrayUtil.add(accessors, accessor);
        return accessor;
    }

    private static MutableDirectBuffer claim(ArrayBuilder.OfByte loaned, int bytes) {
        MutableDirectBuffer memory = loaned.buffer();
        if (memory.capacity() < bytes) {
            throw new IllegalArgumentException(
                    "The points need %d bytes and the loan has %d left: ask loanSize how large a loan to take"
                            .formatted(bytes, memory.capacity()));
        }
        loaned.size(bytes);
        return memory;
    }

    private void show(DirectBuffer memory, @Nullable MutableDirectBuffer writable, boolean isBigEndian) {
        data = (UnsafeBuffer) memory; // All of Gyre's buffers are, and so no read tests the type.
        writableData = writable;
        order = isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        builder = null;
        builderData = null;
        problem = "";
        empty();
    }

    private void empty() {
        width = 0;
        height = 0;
        size = 0;
        for (PointAccessor accessor : accessors) {
            accessor.unbind();
        }
    }

    /** Takes the message's unsigned sizes, if the data has room for them. */
    private boolean shape(int columns, int rows, int step, int givenRowStep) {
        if ((columns | rows | step) < 0) {
            return refuse("its width, height or point_step is 2^31 or more");
        }
        long rowBytes = (long) columns * step;
        // Drivers often leave the row_step of a single row wrong, and nothing depends on it.
        long stride = rows == 1 ? rowBytes : Integer.toUnsignedLong(givenRowStep);
        if (columns > 0 && rows > 0) {
            if (step == 0 || stride < rowBytes) {
                return refuse("its row_step of %d or point_step of %d is too small for rows of %d points"
                        .formatted(stride, step, columns));
            }
            if (stride * (rows - 1) > data.capacity() - rowBytes) {
                return refuse("its %d by %d points of %d bytes do not fit its %d bytes of data"
                        .formatted(columns, rows, step, data.capacity()));
            }
        }
        width = columns;
        height = rows;
        size = columns * rows;
        pointStep = step;
        rowStep = (int) stride;
        return true;
    }

    private boolean bind(PointCloud2.View cloud) {
        if (!shape(cloud.width(), cloud.height(), cloud.pointStep(), cloud.rowStep())) {
            return false;
        }
        var fields = cloud.fields();
        for (int i = 0; size > 0 && i < fields.size(); i++) {
            PointField.View field = fields.get(i);
            for (PointAccessor accessor : accessors) {
                if (field.name().contentEquals(accessor.name)
                        && !bind(accessor, field.offset(), field.datatype(), field.count())) {
                    return false;
                }
            }
        }
        return hasRequiredFields();
    }

    private boolean bind(List<PointField> fields) {
        for (int i = 0; size > 0 && i < fields.size(); i++) {
            PointField field = fields.get(i);
            for (PointAccessor accessor : accessors) {
                if (field.name.equals(accessor.name) && !bind(accessor, field.offset, field.datatype, field.count)) {
                    return false;
                }
            }
        }
        return hasRequiredFields();
    }

    private boolean bind(PointAccessor accessor, int offset, byte datatype, int count) {
        String fault = accessor.bind(offset, datatype, count);
        return fault == null || refuse(fault);
    }

    /** A cloud with no points needs none, and often has none. */
    private boolean hasRequiredFields() {
        for (PointAccessor accessor : accessors) {
            if (size > 0 && accessor.isRequired && !accessor.isPresent()) {
                return refuse("it has no field '" + accessor.name + "'");
            }
        }
        return true;
    }
}
