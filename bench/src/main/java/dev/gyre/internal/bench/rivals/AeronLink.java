package dev.gyre.internal.bench.rivals;

import dev.gyre.internal.cli.perf.Checksum;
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
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.AgentInvoker;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Aeron, with an exclusive publication each way. The spinning thread runs the media driver too, since a thread of the
 * driver's own would have no core. Over UDP each end has a driver, and for IPC the partner has the only one.
 */
final class AeronLink implements Link {
    private static final int LARGEST_MTU = 65_504;
    /** What fills a packet of 1,500 bytes. */
    private static final int ETHERNET_MTU = 1472;
    /** The three terms should stay in the cache, and half a term should fill the window. */
    private static final int SHORT_TERM = 4 << 20;
    /** A term must hold eight messages. */
    private static final int LONG_TERM = 32 << 20;

    private static final int SOCKET_BUFFER_LENGTH = 4 << 20;
    private static final int WINDOW_LENGTH = 2 << 20;
    private static final int MAX_SIZE = 4 << 20;
    /** As many as Gyre's reader takes at once. */
    private static final int STREAM_POLL_LIMIT = 8192;

    private static final int MAX_DUTY_CYCLES = 64;

    private record Channel(ExclusivePublication publication, Subscription subscription) {}

    private final String outgoing;
    private final String incoming;
    private final End end;
    private final IntConsumer receiver;
    private final Checksum checksum = new Checksum();
    private final @Nullable SampleWork work;
    private final @Nullable MediaDriver driver;
    private final @Nullable AgentInvoker driverCycle;
    /** Null for IPC, whose messages do not pass through the driver. */
    private final @Nullable AgentInvoker carrier;

    private final Aeron aeron;
    private final Map<Integer, Channel> channelsByTermLength = new HashMap<>();
    private final BufferClaim claim = new BufferClaim();
    private final UnsafeBuffer largeMessage = new UnsafeBuffer(ByteBuffer.allocateDirect(MAX_SIZE));
    private final FragmentHandler fragmentHandler = this::onFragment;
    private Channel channel;
    private @Nullable Image image;
    private int size;
    private boolean isStream;
    private boolean touches;
    private int arrivingNumber;

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from leaving the reading out.
    private AeronLink(
            Path directory,
            End end,
            String outgoing,
            String incoming,
            int mtu,
            @Nullable SampleWork work,
            IntConsumer receiver) {
        this.work = work;
        this.end = end;
        this.outgoing = outgoing;
        this.incoming = incoming;
        this.receiver = receiver;
        boolean isIpc = outgoing.equals(incoming);
        driver = isIpc && end == End.MEASURER ? null : launchDriver(directory, mtu);
        driverCycle = driver == null ? null : driver.sharedAgentInvoker();
        carrier = isIpc ? null : driverCycle;
        if (driverCycle != null) {
            driverCycle.start();
            driverCycle.invoke();
        }
        aeron = Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(directory.toString())
                .driverTimeoutMs(LEASE.toMillis())
                .useConductorAgentInvoker(true)
                .driverAgentInvoker(driverCycle)
                .preTouchMappedMemory(true));
        channel = channel(SHORT_TERM);
    }

    /** With work to do for each sample, it carries only samples that fit in a frame. */
    static AeronLink ipc(Path directory, End end, @Nullable SampleWork work, IntConsumer receiver) {
        return new AeronLink(directory.resolve("aeron"), end, "aeron:ipc?", "aeron:ipc?", LARGEST_MTU, work, receiver);
    }

    /** On Ethernet the measurer is 10.0.1.1, and the partner 10.0.1.2. */
    static AeronLink udp(Path directory, End end, String device, @Nullable SampleWork work, IntConsumer receiver) {
        boolean isLoopback = device.equals("lo");
        String measurer = "aeron:udp?endpoint=" + (isLoopback ? "127.0.0.1" : "10.0.1.1") + ":20001|";
        String partner = "aeron:udp?endpoint=" + (isLoopback ? "127.0.0.1" : "10.0.1.2") + ":20002|";
        return new AeronLink(
                directory.resolve("aeron-" + end),
                end,
                end == End.MEASURER ? partner : measurer,
                end == End.MEASURER ? measurer : partner,
                isLoopback ? LARGEST_MTU : ETHERNET_MTU,
                work,
                receiver);
    }

    @Override
    public void prepare(Workload workload) {
        size = workload.size();
        isStream = workload.isStream();
        touches = workload.touches();
        channel = channel(size > FrameDescriptor.computeMaxMessageLength(SHORT_TERM) ? LONG_TERM : SHORT_TERM);
    }

    @Override
    public boolean isConnected() {
        image = channel.subscription.hasNoImages() ? null : channel.subscription.imageAtIndex(0);
        return image != null && channel.publication.isConnected();
    }

    @Override
    public boolean send(int number) {
        boolean isSent = size > channel.publication.maxPayloadLength() ? offer(number) : claim(number);
        if (!isStream && carrier != null) {
            carrier.invoke();
        }
        return isSent;
    }

    @Override
    public int poll() {
        int carried = carrier == null ? 0 : carrier.invoke();
        int fragments = image == null ? 0 : image.poll(fragmentHandler, isStream ? STREAM_POLL_LIMIT : 1);
        if (work != null && fragments > 0) {
            work.onPolled();
        }
        return carried + fragments;
    }

    @Override
    public void maintain() {
        aeron.conductorAgentInvoker().invoke();
        int cycles = 0;
        while (driverCycle != null && driverCycle.invoke() > 0 && cycles < MAX_DUTY_CYCLES) {
            cycles++;
        }
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(aeron, driver);
    }

    /** Only one frame can be claimed, so a longer message is copied in. */
    private boolean offer(int number) {
        largeMessage.putInt(0, number);
        return channel.publication.offer(largeMessage, 0, size) > 0;
    }

    private boolean claim(int number) {
        if (channel.publication.tryClaim(size, claim) < 0) {
            return false;
        }
        if (touches) {
            claim.buffer().setMemory(claim.offset(), size, (byte) number);
        }
        if (work == null) {
            claim.buffer().putInt(claim.offset(), number);
        } else {
            work.write(claim.buffer(), claim.offset(), size, number);
        }
        claim.commit();
        return true;
    }

    /** Fragments are read where they lie. To assemble them would cost another copy. */
    private void onFragment(DirectBuffer buffer, int offset, int length, Header header) {
        byte flags = header.flags();
        if ((flags & FrameDescriptor.BEGIN_FRAG_FLAG) != 0) {
            arrivingNumber = work == null ? buffer.getInt(offset) : work.read(buffer, offset, length);
        }
        if (touches) {
            checksum.add(buffer, offset, length);
        }
        if ((flags & FrameDescriptor.END_FRAG_FLAG) != 0) {
            receiver.accept(arrivingNumber);
        }
    }

    private Channel channel(int termLength) {
        String term = "term-length=" + termLength;
        int fromMeasurer = termLength;
        int fromPartner = termLength + 1;
        return channelsByTermLength.computeIfAbsent(
                termLength,
                _ -> new Channel(
                        aeron.addExclusivePublication(
                                outgoing + term, end == End.MEASURER ? fromMeasurer : fromPartner),
                        aeron.addSubscription(incoming + term, end == End.MEASURER ? fromPartner : fromMeasurer)));
    }

    private static MediaDriver launchDriver(Path directory, int mtu) {
        return MediaDriver.launch(new MediaDriver.Context()
                .aeronDirectoryName(directory.toString())
                .threadingMode(ThreadingMode.INVOKER)
                .clientLivenessTimeoutNs(LEASE.toNanos())
                .imageLivenessTimeoutNs(LEASE.toNanos())
                .publicationConnectionTimeoutNs(LEASE.toNanos())
                .publicationUnblockTimeoutNs(2 * LEASE.toNanos())
                .termBufferSparseFile(false)
                .mtuLength(mtu)
                .ipcMtuLength(mtu)
                .socketRcvbufLength(SOCKET_BUFFER_LENGTH)
                .socketSndbufLength(SOCKET_BUFFER_LENGTH)
                .initialWindowLength(WINDOW_LENGTH));
    }
}
