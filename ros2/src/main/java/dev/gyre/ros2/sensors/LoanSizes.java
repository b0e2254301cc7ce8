package dev.gyre.ros2.sensors;

/** Upper bounds on the serialized size of a cloud. They count the most padding that each part can need. */
final class LoanSizes {
    /** The payload's header, ten numbers or lengths, the frame's terminator, the two flags, and padding. */
    private static final int CLOUD_BYTES = 64;

    /** The name's length, its terminator, three numbers, and padding. */
    private static final int FIELD_BYTES = 20;

    private static final int MAX_UTF8_BYTES_PER_CHAR = 3;

    private LoanSizes() {}

    static int ofField(int nameBytes) {
        return FIELD_BYTES + nameBytes;
    }

    static int ofField(CharSequence name) {
        return ofField(MAX_UTF8_BYTES_PER_CHAR * name.length());
    }

    static int ofCloud(CharSequence frameId, long fieldsBytes, int dataBytes) {
        return Math.toIntExact(
                CLOUD_BYTES + (long) MAX_UTF8_BYTES_PER_CHAR * frameId.length() + fieldsBytes + dataBytes);
    }
}
