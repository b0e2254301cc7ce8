package dev.gyre.internal.recorder;

import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.recorder.mcap.Channel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;

/** Keeps the latest messages in memory, and writes those of the last seconds to a new file on request. */
final class SnapshotBuffer implements MessageSink, AutoCloseable {
    private final LatchedMessages latched = new LatchedMessages();
    private final MessageRing.Handler onEvicted = this::onEvicted;
    private final BagOutput output;
    private final MessageRing ring;
    private final long windowNs;

    /** The log time of the last message that had to make room since the last snapshot, or -1. */
    private long evictedNs = -1;

    /** The earliest log time in the snapshot that is being written. */
    private long startNs;

    SnapshotBuffer(BagOutput output, Duration window, MessageRing ring) {
        this.output = output;
        windowNs = TimeUnit.NANOSECONDS.convert(window);
        this.ring = ring;
    }

    @Override
    public int add(Channel channel) {
        int id = output.add(channel);
        latched.addChannel(id, StoredChannel.of(channel));
        return id;
    }

    @Override
    public int maxPayloadLength() {
        return (int) Math.min(ring.maxPayloadLength(), output.maxPayloadLength());
    }

    @Override
    public void write(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload) {
        ring.add(channelId, sequence, logTimeNs, publishTimeNs, payload, onEvicted);
    }

    /** Returns the new files. It forgets what it has written, but for the latched messages. */
    List<Path> snapshot(long nowNs) {
        int earlierFiles = output.files().size();
        startNs = nowNs;
        ring.forEach((channelId, sequence, logTimeNs, publishTimeNs, payload) -> {
            if (isRecent(logTimeNs, nowNs)) {
                startNs = Math.min(startNs, logTimeNs);
            } else {
                latched.offer(channelId, sequence, logTimeNs, publishTimeNs, payload);
            }
        });
        if (evictedNs >= 0 && isRecent(evictedNs, nowNs)) {
            Log.warning(String.format(
                    Locale.ROOT,
                    "The snapshot holds only the last %.2f s, which filled its memory",
                    (nowNs - startNs) / 1e9));
        }
        output.beginFile();
        latched.writeTo(output, startNs);
        ring.forEach((channelId, sequence, logTimeNs, publishTimeNs, payload) -> {
            if (isRecent(logTimeNs, nowNs)) {
                output.write(channelId, sequence, logTimeNs, publishTimeNs, payload);
                latched.offer(channelId, sequence, logTimeNs, publishTimeNs, payload);
            }
        });
        ring.clear();
        evictedNs = -1;
        output.finish();
        List<Path> files = output.files();
        return files.subList(earlierFiles, files.size());
    }

    @Override
    public void close() {
        ring.close();
    }

    /** A message can be ahead of the present, if the clock has gone back. */
    private boolean isRecent(long logTimeNs, long nowNs) {
        return Math.abs(nowNs - logTimeNs) <= windowNs;
    }

    private void onEvicted(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload) {
        evictedNs = logTimeNs;
        latched.offer(channelId, sequence, logTimeNs, publishTimeNs, payload);
    }
}
