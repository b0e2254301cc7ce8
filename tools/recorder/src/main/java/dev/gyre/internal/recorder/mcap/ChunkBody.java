package dev.gyre.internal.recorder.mcap;

import org.agrona.DirectBuffer;

/** Where the records of the open chunk are kept, and how they become a chunk record in the file. */
sealed interface ChunkBody permits PlainChunkBody, ZstdChunkBody {
    /** As a chunk record names it. */
    String compression();

    void open();

    void append(RecordBuilder head, DirectBuffer tail);

    /** The bytes of the records, uncompressed. */
    long length();

    /** The most that the file may yet grow by for these records and so many more bytes of them. */
    long unwritten(long moreBytes);

    /** Completes the chunk record, which then ends the file, and returns the stored length of its records. */
    long seal(TimeRange messages);
}
