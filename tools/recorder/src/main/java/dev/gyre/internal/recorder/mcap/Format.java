package dev.gyre.internal.recorder.mcap;

import java.nio.ByteOrder;

/** MCAP's constants. A record is an opcode, the length of its content in eight bytes, and that content. */
final class Format {
    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    /** The bytes {@code 0x89 M C A P 0 \r \n}, with which a file starts and ends. */
    static final long MAGIC = 0x0A0D30504143_4D89L;

    static final int MAGIC_LENGTH = Long.BYTES;
    static final int PREFIX_LENGTH = 1 + Long.BYTES;
    static final int FOOTER_LENGTH = PREFIX_LENGTH + 20;

    /** A message's record up to its payload. */
    static final int MESSAGE_HEAD_LENGTH = PREFIX_LENGTH + 22;

    /** An uncompressed chunk's record up to the records in it. */
    static final int CHUNK_HEAD_LENGTH = PREFIX_LENGTH + 40;

    /** Gyre's limit on what it holds in memory as one piece: a record, or a chunk once it is decompressed. */
    static final int MAX_RECORD_LENGTH = 256 << 20;

    static final int HEADER = 0x01;
    static final int FOOTER = 0x02;
    static final int SCHEMA = 0x03;
    static final int CHANNEL = 0x04;
    static final int MESSAGE = 0x05;
    static final int CHUNK = 0x06;
    static final int MESSAGE_INDEX = 0x07;
    static final int CHUNK_INDEX = 0x08;
    static final int ATTACHMENT = 0x09;
    static final int ATTACHMENT_INDEX = 0x0A;
    static final int STATISTICS = 0x0B;
    static final int METADATA = 0x0C;
    static final int METADATA_INDEX = 0x0D;
    static final int SUMMARY_OFFSET = 0x0E;
    static final int DATA_END = 0x0F;

    /**
     * Gyre's own record, which holds the place of a chunk's head while the chunk is being filled. Readers skip it, and
     * so find the chunk's messages lying loose after it. No finished file has one.
     */
    static final int OPEN_CHUNK = 0x80;

    /** How the header of Gyre's files names their writer. From version 2 on, the version follows it. */
    static final String LIBRARY = "gyre";

    static final String VERSIONED_LIBRARY = LIBRARY + " format ";

    private Format() {}
}
