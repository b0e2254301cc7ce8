package dev.gyre.internal.cdr;

/**
 * The header before a member of a mutable type, or before an optional member in XCDR1 (DDS-XTypes 1.3, section 7.4).
 *
 * <pre>
 *  XCDR1 short     | I M pid:14 | length:16 |
 *  XCDR1 extended  | 0 1 0x3f01 |     8     | I M 0 0 id:28 | length:32 |
 *  XCDR2 EMHEADER  | M lengthCode:3 id:28   | NEXTINT:32, from length code 4 on |
 * </pre>
 *
 * M is "must understand", and I marks an id that is private to an implementation.
 */
final class MemberHeader {
    static final int NO_ID = -1;

    private static final int PID_MASK = 0x3fff;
    private static final int PID_FIRST_RESERVED = 0x3f00;
    private static final int PID_EXTENDED = 0x3f01;
    private static final int PID_LIST_END = 0x3f02;
    private static final int PID_IGNORE = 0x3f03;
    private static final int PID_MUST_UNDERSTAND = 0x4000;
    private static final int PID_PRIVATE = 0x8000;
    private static final int EXTENSION_LENGTH = 8;

    private static final int ID_MASK = 0x0fff_ffff;
    private static final int LENGTH_CODE_SHIFT = 28;
    private static final int LENGTH_IN_NEXTINT = 4;
    private static final int EMHEADER_MUST_UNDERSTAND = 1 << 31;

    int id;
    boolean mustUnderstand;
    boolean endsList;
    int start;
    int end;

    /** Reads the next header into the fields, and says whether it and its member lie within the limit. */
    boolean read(Stream in, int position, int limit) {
        int at = in.align(position, Integer.BYTES);
        if (limit - at < Integer.BYTES) {
            return false;
        }
        start = at + Integer.BYTES;
        endsList = false;
        long length = in.xcdr2 ? readEmheader(in, at, limit) : readParameter(in, at, limit);
        end = start + (int) length;
        return length >= 0 && length <= limit - start;
    }

    private long readEmheader(Stream in, int at, int limit) {
        int header = (int) in.load(at, Integer.BYTES);
        id = header & ID_MASK;
        mustUnderstand = (header & EMHEADER_MUST_UNDERSTAND) != 0;
        int lengthCode = header >>> LENGTH_CODE_SHIFT & 0b111;
        if (lengthCode < LENGTH_IN_NEXTINT) {
            return 1L << lengthCode;
        }
        long nextInt = in.length(start, limit);
        if (nextInt < 0) {
            return Reader.MALFORMED;
        }
        if (lengthCode == LENGTH_IN_NEXTINT) {
            start += Integer.BYTES;
            return nextInt;
        }
        // From code 5 on, NEXTINT is also the member's own first word: a count of 1, 4 or 8 bytes each.
        return Integer.BYTES + (lengthCode == 5 ? nextInt : nextInt << (lengthCode - LENGTH_IN_NEXTINT));
    }

    private long readParameter(Stream in, int at, int limit) {
        int flags = (int) in.load(at, Short.BYTES);
        int length = (int) in.load(at + Short.BYTES, Short.BYTES) & 0xffff;
        int pid = flags & PID_MASK;
        id = pid;
        if (pid == PID_EXTENDED) {
            if (length != EXTENSION_LENGTH || limit - start < EXTENSION_LENGTH) {
                return Reader.MALFORMED;
            }
            int word = (int) in.load(start, Integer.BYTES);
            id = word & ID_MASK;
            flags = word >>> Short.SIZE;
            length = (int) in.load(start + Integer.BYTES, Integer.BYTES);
            start += EXTENSION_LENGTH;
        }
        if ((flags & PID_PRIVATE) != 0 || pid > PID_EXTENDED) {
            id = NO_ID;
        }
        mustUnderstand = (flags & PID_MUST_UNDERSTAND) != 0 && pid != PID_IGNORE;
        endsList = pid == PID_LIST_END;
        return endsList ? 0 : length;
    }

    /** Writes a header, and returns the position of the length that is still to be filled in, if it has one. */
    static int write(Output out, Field field, boolean present) {
        int size = !present ? 0 : field.shape() instanceof Scalar scalar ? scalar.size() : Output.NOWHERE;
        // Cyclone DDS 11 compares serialized keys byte for byte, so a key's headers must be just those that it writes.
        boolean isKey = out.form == Layout.Form.KEY;
        boolean mustUnderstand = field.isMustUnderstand() || (field.isKey() && !isKey);
        if (out.xcdr2) {
            int lengthCode = size != Output.NOWHERE
                    ? Integer.numberOfTrailingZeros(size) // The 16 bytes of a long double give LENGTH_IN_NEXTINT.
                    : isKey ? sharedLengthCode(field.shape()) : LENGTH_IN_NEXTINT;
            int flag = mustUnderstand ? EMHEADER_MUST_UNDERSTAND : 0;
            out.put(Integer.BYTES, flag | lengthCode << LENGTH_CODE_SHIFT | field.id());
            return lengthCode == LENGTH_IN_NEXTINT ? out.put(Integer.BYTES, 0) : Output.NOWHERE;
        }
        int flag = mustUnderstand ? PID_MUST_UNDERSTAND : 0;
        if (size != Output.NOWHERE && field.id() < PID_FIRST_RESERVED) {
            writeShort(out, flag | field.id(), size);
            return Output.NOWHERE;
        }
        writeShort(out, PID_MUST_UNDERSTAND | PID_EXTENDED, EXTENSION_LENGTH);
        out.put(Integer.BYTES, flag << Short.SIZE | field.id());
        return out.put(Integer.BYTES, 0);
    }

    /** The code by which a string's or collection's own first word gives its length, where there is one. */
    private static int sharedLengthCode(Shape shape) {
        if (shape instanceof Shape.Collection collection && !collection.isDelimited()) {
            return switch (collection.isArray() ? 0 : ((Scalar) collection.element()).size()) {
                case Byte.BYTES -> 5;
                case Integer.BYTES -> 6;
                case Long.BYTES -> 7;
                default -> LENGTH_IN_NEXTINT;
            };
        }
        return shape instanceof Shape.Aggregate ? LENGTH_IN_NEXTINT : 5;
    }

    static void writeListEnd(Output out) {
        writeShort(out, PID_MUST_UNDERSTAND | PID_LIST_END, 0);
    }

    private static void writeShort(Output out, int pid, int length) {
        int at = out.claim(Integer.BYTES, Integer.BYTES);
        out.store(at, Short.BYTES, pid);
        out.store(at + Short.BYTES, Short.BYTES, length);
    }
}
