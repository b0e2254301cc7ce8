package dev.gyre.internal.recorder.mcap;

import dev.gyre.recorder.BagException;
import dev.gyre.recorder.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayList;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Writes an indexed file of chunks. It always holds enough of the disk to finish the file, so a write that
 * throws has changed nothing. Uncompressed messages make no garbage.
 */
public final class McapWriter {
    /** The version of what Gyre adds to MCAP: its own record, its channels' metadata and what those mean. */
    public static final int FORMAT_VERSION = 2;

    /** With the rest of its chunk, and with what zstd adds to noise, a message stays within what a reader takes. */
    public static final int MAX_PAYLOAD_LENGTH = 250 << 20;

    private static final int CHUNK_LENGTH = 768 << 10;
    private static final int MAX_CHANNELS = 0xFFFF;

    /** The room kept for the end of the file, besides its chunk indexes: a fixed part, and more for each definition. */
    private static final int ENDING_LENGTH = 32 << 10;

    /** A definition comes again in the summary, and may be quoted, escaped and indented in the metadata. */
    private static final int ENDING_BYTES_PER_DEFINITION_BYTE = 16;

    /** What an index record takes in memory besides its bytes, so that a host of tiny ones is bounded too. */
    private static final int INDEX_OVERHEAD = 256;

    private final Map<Schema, Integer> schemaIds = new LinkedHashMap<>();
    private final List<Channel> channels = new ArrayList<>();
    private final LongArrayList channelCounts = new LongArrayList();
    private final List<RecordBuilder> attachmentIndexes = new ArrayList<>();
    private final List<RecordBuilder> metadataIndexes = new ArrayList<>();
    private final RecordBuilder record = new RecordBuilder();
    private final TimeRange messages = new TimeRange();
    private final DirectBuffer nothing = new UnsafeBuffer(0, 0);
    private final CRC32 dataCrc = new CRC32();
    private final Path path;
    private final Output output;
    private final OpenChunk chunk;
    private final ChunkIndexes chunkIndexes;
    private long endingLength = ENDING_LENGTH;
    private long checksummed;
    private long chunkCount;
    private long auxiliaryIndexBytes;

    private McapWriter(Path path, String profile, Compression compression) throws IOException {
        this.path = path;
        output = new Output(path);
        chunk = new OpenChunk(
                output,
                switch (compression) {
                    case NONE -> new PlainChunkBody(output);
                    case ZSTD -> new ZstdChunkBody(output);
                });
        chunkIndexes = new ChunkIndexes(path);
        try {
            output.reserve(ENDING_LENGTH);
        } catch (BagException e) {
            output.close();
            Files.delete(path);
            throw e;
        }
        output.appendMagic();
        output.append(record.begin(Format.HEADER).string(profile).string(Format.VERSIONED_LIBRARY + FORMAT_VERSION));
    }

    /** Throws if the JVM lacks an option that writing needs. */
    public static void checkJvmOptions() {
        JvmOptions.checkForWriting();
    }

    public static McapWriter create(Path path, String profile, boolean overwrites) {
        return create(path, profile, overwrites, Compression.NONE);
    }

    /** An old file is deleted, not truncated, since that would crash a process that has it mapped. */
    public static McapWriter create(Path path, String profile, boolean overwrites, Compression compression) {
        checkJvmOptions();
        try {
            Path target = path;
            if (overwrites && Files.isRegularFile(path)) {
                target = path.toRealPath();
                Files.delete(target);
            }
            return new McapWriter(Files.createFile(target), profile, compression);
        } catch (IOException e) {
            throw Failures.cannot("create", path, e);
        }
    }

    /** Returns its id. They count from 1. */
    public int add(Channel channel) {
        if (channels.size() == MAX_CHANNELS) {
            throw new BagException("cannot write %s: MCAP allows %d channels".formatted(path, MAX_CHANNELS));
        }
        if (!channel.schema().equals(Schema.NONE) && !schemaIds.containsKey(channel.schema())) {
            define(schemaRecord(schemaIds.size() + 1, channel.schema()));
            schemaIds.put(channel.schema(), schemaIds.size() + 1);
        }
        define(channelRecord(channels.size() + 1, channel));
        channels.add(channel);
        channelCounts.addLong(0);
        chunk.addChannel();
        return channels.size();
    }

    public void write(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload) {
        if (payload.capacity() > MAX_PAYLOAD_LENGTH) {
            throw new BagException("cannot write %s: a message has %d bytes, and the limit is %d MiB"
                    .formatted(path, payload.capacity(), MAX_PAYLOAD_LENGTH >> 20));
        }
        makeRoom(Format.MESSAGE_HEAD_LENGTH + payload.capacity(), 0);
        chunk.index(channelId, logTimeNs);
        record.begin(Format.MESSAGE).u16(channelId).u32(sequence).u64(logTimeNs).u64(publishTimeNs);
        chunk.append(record, payload);
        messages.add(logTimeNs);
        channelCounts.setLong(channelId - 1, messageCount(channelId) + 1);
        if (chunk.length() >= CHUNK_LENGTH) {
            sealChunk();
        }
    }

    /** Appends, unchanged, the attachment or metadata record that the source is at. */
    public void copy(AuxiliaryRecords source) {
        if (chunk.isOpen()) {
            sealChunk();
        }
        RecordBuilder index = source.index(output.position());
        if (auxiliaryIndexBytes + index.length() > HeapLimits.DEFINITIONS) {
            throw new BagException("cannot write %s: the index of its attachments and metadata passes %d MiB"
                    .formatted(path, HeapLimits.DEFINITIONS >> 20));
        }
        record.begin(source.isAttachment() ? Format.ATTACHMENT : Format.METADATA);
        output.reserve(chunkIndexes.length()
                + endingLength
                + index.length()
                + record.length()
                + source.content().capacity());
        output.append(record, source.content());
        (source.isAttachment() ? attachmentIndexes : metadataIndexes).add(index);
        endingLength += index.length();
        auxiliaryIndexBytes += index.length() + INDEX_OVERHEAD;
    }

    /** Ends the chunk, so that every message is in the file, under a checksum and in bytes that will not change. */
    public void flush() {
        if (chunk.hasMessages()) {
            sealChunk();
        }
    }

    /** Closes and deletes the file, in place of {@link #finish}. */
    public void discard() {
        try (output;
                chunkIndexes) {
            Files.delete(path);
        } catch (IOException e) {
            throw Failures.cannot("delete", path, e);
        }
    }

    public List<Channel> channels() {
        return List.copyOf(channels);
    }

    public long messageCount(int channelId) {
        return channelCounts.getLong(channelId - 1);
    }

    public TimeRange messages() {
        return messages;
    }

    public long length() {
        return output.position();
    }

    /** Appends one metadata record and the summary, and closes the file. Call it once. */
    public void finish(String metadataName, Map<String, String> metadata) {
        try (output;
                chunkIndexes) {
            if (chunk.isOpen()) {
                sealChunk();
            }
            long metadataStart = output.position();
            record.begin(Format.METADATA).string(metadataName).map(metadata);
            long metadataLength = record.length();
            output.append(record);
            output.update(dataCrc, checksummed);
            output.append(record.begin(Format.DATA_END).u32(dataCrc.getValue()));

            var summary = new SummaryWriter(output);
            schemaIds.forEach((schema, id) -> output.append(schemaRecord(id, schema)));
            summary.endGroup(Format.SCHEMA);
            for (int id = 1; id <= channels.size(); id++) {
                output.append(channelRecord(id, channels.get(id - 1)));
            }
            summary.endGroup(Format.CHANNEL);
            output.append(statistics());
            summary.endGroup(Format.STATISTICS);
            chunkIndexes.appendTo(output);
            summary.endGroup(Format.CHUNK_INDEX);
            attachmentIndexes.forEach(output::append);
            summary.endGroup(Format.ATTACHMENT_INDEX);
            metadataIndexes.forEach(output::append);
            record.begin(Format.METADATA_INDEX).u64(metadataStart).u64(metadataLength);
            output.append(record.string(metadataName));
            summary.endGroup(Format.METADATA_INDEX);
            summary.finish();
        } catch (IOException e) {
            throw Failures.cannot("finish", path, e);
        }
    }

    private void define(RecordBuilder definition) {
        long later = (long) ENDING_BYTES_PER_DEFINITION_BYTE * definition.length();
        makeRoom(definition.length(), later);
        chunk.append(definition, nothing);
        endingLength += later;
    }

    private void makeRoom(long recordLength, long moreEnding) {
        output.reserve(chunk.unwritten(recordLength) + chunkIndexes.length() + endingLength + moreEnding);
        if (!chunk.isOpen()) {
            chunkIndexes.makeRoom();
            chunk.open();
        }
    }

    private void sealChunk() {
        chunkIndexes.add(chunk.seal());
        chunkCount++;
        output.update(dataCrc, checksummed);
        checksummed = output.position();
    }

    private RecordBuilder schemaRecord(int id, Schema schema) {
        record.begin(Format.SCHEMA).u16(id).string(schema.name());
        return record.string(schema.encoding()).string(schema.definition());
    }

    private RecordBuilder channelRecord(int id, Channel channel) {
        record.begin(Format.CHANNEL).u16(id).u16(schemaIds.getOrDefault(channel.schema(), 0));
        return record.string(channel.topic()).string(channel.encoding()).map(channel.metadata());
    }

    private RecordBuilder statistics() {
        int attachments = attachmentIndexes.size();
        int metadataRecords = metadataIndexes.size() + 1;
        record.begin(Format.STATISTICS).u64(messages.count()).u16(schemaIds.size());
        record.u32(channels.size()).u32(attachments).u32(metadataRecords).u32(chunkCount);
        record.u64(messages.startNs()).u64(messages.endNs()).beginGroup();
        for (int id = 1; id <= channels.size(); id++) {
            record.u16(id).u64(messageCount(id));
        }
        return record.endGroup();
    }
}
