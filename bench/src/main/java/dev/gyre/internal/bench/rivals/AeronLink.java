package dev.gyre.internal.bench.rivals;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Image;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.logbuffer.BufferClaim;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.logbuffer.Header;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.agrona.BitUtil;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.SleepingMillisIdleStrategy;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Aeron IPC, with an exclusive publication each way. The pong's process holds the media driver. */
final class AeronLink implements Link {
    private static final int PING_STREAM = 1;
    private static final int PONG_STREAM = 2;
    private static final int LARGEST_MTU = 65_504;
    /** Half a term must outlast the driver's sleep, and the three terms should stay in the cache. */
    private static final int MIN_TERM_LENGTH = 4 << 20;
    /** Aeron needs 8, and more lets a sender run on while the driver sleeps. */
    private static final int MESSAGES_PER_TERM = 16;

    private final @Nullable MediaDriver driver;
    private final Aeron aeron;
    private final ExclusivePublication publication;
    private final Subscription subscription;
    private final int size;
    private final LongConsumer receiver;
    private final BufferClaim claim = new BufferClaim();
    private final UnsafeBuffer largeMessage;
    private final FragmentHandler fragmentHandler = this::onFragment;
    private @Nullable Image image;
    private long arrivingTimestampNs;

    AeronLink(Path directory, End end, int size, LongConsumer receiver) {
        this.size = size;
        this.receiver = receiver;
        largeMessage = new UnsafeBuffer(ByteBuffer.allocateDirect(size));
        driver = end == End.PONG ? launchDriver(directory, size) : null;
        aeron = Aeron.connect(
                new Aeron.Context().aeronDirectoryName(directory.toString()).preTouchMappedMemory(true));
        publication = aeron.addExclusivePublication("aeron:ipc", end == End.PING ? PING_STREAM : PONG_STREAM);
        subscription = aeron.addSubscription("aeron:ipc", end == End.PING ? PONG_STREAM : PING_STREAM);
    }

    @Override
    public boolean send(long timestampNs) {
        if (size > publication.maxPayloadLength()) {
            // Only one frame can be claimed, so a longer message is copied in.
            largeMessage.putLong(0, timestampNs);
            return publication.offer(largeMessage) > 0;
        }
        if (publication.tryClaim(size, claim) < 0) {
            return false;
        }
        claim.buffer().putLong(claim.offset(), timestampNs);
        claim.commit();
        return true;
    }

    @Override
    public int poll() {
        if (image == null) {
            image = subscription.hasNoImages() ? null : subscription.imageAtIndex(0);
            return 0;
        }
        return image.poll(fragmentHandler, 1);
    }

    @Override
    public void close() {
        CloseHelper.closeAll(aeron, driver);
    }

    /** Fragments are not assembled, which would cost another copy. */
    private void onFragment(DirectBuffer buffer, int offset, int length, Header header) {
        byte flags = header.flags();
        if ((flags & FrameDescriptor.BEGIN_FRAG_FLAG) != 0) {
            arrivingTimestampNs = buffer.getLong(offset);
        }
        if ((flags & FrameDescriptor.END_FRAG_FLAG) != 0) {
            receiver.accept(arrivingTimestampNs);
        }
    }

    /** IPC messages do not pass through the driver, so it sleeps, and leaves the cores to the two ends. */
    private static MediaDriver launchDriver(Path directory, int size) {
        return MediaDriver.launch(new MediaDriver.Context()
                .aeronDirectoryName(directory.toString())
                .dirDeleteOnShutdown(true)
                .threadingMode(ThreadingMode.SHARED)
                .sharedIdleStrategy(new SleepingMillisIdleStrategy(1))
                .termBufferSparseFile(false)
                .ipcMtuLength(LARGEST_MTU)
                .ipcTermBufferLength(
                        Math.max(MIN_TERM_LENGTH, BitUtil.findNextPositivePowerOfTwo(size) * MESSAGES_PER_TERM)));
    }
}
