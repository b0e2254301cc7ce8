package dev.gyre.internal.xtypes;

import java.util.Arrays;

/** Reads the XCDR2 of XTypes' own structures. Every read is checked against the innermost length. */
final class XcdrInput {
    /** A member of a mutable struct. */
    record Member(int id, boolean mustUnderstand, XcdrInput value) {}

    private static final int ID_MASK = 0x0fff_ffff;

    private final byte[] bytes;
    private final byte[] littleEndian;
    private final boolean isBigEndian;
    private final int limit;
    private int position;

    XcdrInput(byte[] bytes, boolean isBigEndian) {
        this(bytes, isBigEndian ? bytes.clone() : bytes, isBigEndian, 0, bytes.length);
    }

    private XcdrInput(byte[] bytes, byte[] littleEndian, boolean isBigEndian, int position, int limit) {
        this.bytes = bytes;
        this.littleEndian = littleEndian;
        this.isBigEndian = isBigEndian;
        this.position = position;
        this.limit = limit;
    }

    boolean isBigEndian() {
        return isBigEndian;
    }

    /** The whole input, with every number that has been read in little-endian order, which is what hashes cover. */
    byte[] littleEndian() {
        return littleEndian;
    }

    boolean hasMore() {
        return position < limit;
    }

    /** Whether a mutable struct has another member, and not only padding. */
    boolean hasMember() {
        return limit - position >= Integer.BYTES;
    }

    int octet() {
        return (int) number(Byte.BYTES);
    }

    int uint16() {
        return (int) number(Short.BYTES);
    }

    int int32() {
        return (int) number(Integer.BYTES);
    }

    long uint32() {
        return number(Integer.BYTES);
    }

    long int64() {
        return number(Long.BYTES);
    }

    int peekInt32() {
        int start = position;
        int value = int32();
        position = start;
        return value;
    }

    /** Whether an optional member follows. An appendable struct may end before it. */
    boolean isPresent() {
        return hasMore() && octet() != 0;
    }

    /** The length of a sequence whose elements are not empty. */
    int count(int max, String what) {
        long count = uint32();
        TypeLimits.check(count, max, what);
        require(count);
        return (int) count;
    }

    byte[] octets(long length) {
        require(length);
        position += (int) length;
        return Arrays.copyOfRange(bytes, position - (int) length, position);
    }

    /** A string's bytes, without its terminator. */
    byte[] string() {
        byte[] terminated = octets(uint32());
        if (terminated.length > 0 && terminated[terminated.length - 1] != 0) {
            throw new InvalidTypeException("a string has no terminating NUL");
        }
        return Arrays.copyOf(terminated, Math.max(terminated.length - 1, 0));
    }

    /** Passes over a DHEADER and what it covers, and returns the latter. */
    XcdrInput delimited() {
        return part(uint32());
    }

    /** A copy of a DHEADER and what it covers. */
    byte[] delimitedBytes() {
        long length = Integer.toUnsignedLong(peekInt32());
        align(Integer.BYTES);
        return octets(Integer.BYTES + length);
    }

    /** Section 7.4.3.4.2. With the last three length codes, the length is also the start of the value. */
    Member member() {
        int header = int32();
        int lengthCode = header >>> 28 & 7;
        long length = switch (lengthCode) {
            case 4 -> uint32();
            case 5 -> Integer.BYTES + Integer.toUnsignedLong(peekInt32());
            case 6 -> Integer.BYTES + 4 * Integer.toUnsignedLong(peekInt32());
            case 7 -> Integer.BYTES + 8 * Integer.toUnsignedLong(peekInt32());
            default -> 1L << lengthCode;
        };
        return new Member(header & ID_MASK, header < 0, part(length));
    }

    private XcdrInput part(long length) {
        require(length);
        position += (int) length;
        return new XcdrInput(bytes, littleEndian, isBigEndian, position - (int) length, position);
    }

    private long number(int size) {
        align(Math.min(size, Integer.BYTES));
        require(size);
        long value = 0;
        for (int i = 0; i < size; i++) {
            byte next = bytes[position + (isBigEndian ? size - 1 - i : i)];
            value |= Byte.toUnsignedLong(next) << (Byte.SIZE * i);
            if (isBigEndian) {
                littleEndian[position + i] = next;
            }
        }
        position += size;
        return value;
    }

    private void align(int size) {
        position += -position & (size - 1);
    }

    private void require(long length) {
        if (length > limit - position) {
            throw new InvalidTypeException("it is cut short");
        }
    }
}
